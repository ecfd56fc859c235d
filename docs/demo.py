"""Record the README's demo from the real program. `docs/remake-demo` runs this."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFilter, ImageFont

COLUMNS, ROWS = 104, 35
CELL_WIDTH, CELL_HEIGHT = 8, 16
MARGIN, CAPTION_HEIGHT = 10, 40
PAPER, INK, CAPTION_PAPER = "#161616", "#d8d8d8", "#2b3a4d"
REGULAR, BOLD, CAPTION = (
    ImageFont.truetype(name, size)
    for name, size in [
        ("DejaVuSansMono.ttf", 13),
        ("DejaVuSansMono-Bold.ttf", 13),
        ("DejaVuSans-Bold.ttf", 18),
    ]
)
# A font's lines do not join up, so they are drawn. These are the weights left, right, up and down.
ARMS = dict(
    pair.split(":")
    for pair in (
        "─:1100 ━:2200 │:0011 ┃:0022 ┼:1111 ╋:2222 ╭:0101 ╮:1001 ╰:0110 ╯:1010 ┌:0101 ┐:1001 "
        "┘:1010 ┏:0202 ┓:2002 ┗:0220 ┛:2020 ├:0111 ┤:1011 ┴:1110 ┬:1101 ┣:0222 ┫:2022 ┳:2202 "
        "└:0110 ┻:2220 ╴:1000 ╶:0100 ╵:0010 ╷:0001 ╸:2000 ╺:0200 ╹:0020 ╻:0002"
    ).split()
)

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# The slip is one blank left out of row 3.
TYPED = PUZZLE[:22] + PUZZLE[23:]
ENTER, ESC, CTRL_O, CTRL_S = "\r", "\x1b", "\x0f", "\x13"


class Recording:
    """The editor in a pseudo-terminal, and a frame of it for each step."""

    def __init__(self, program: str, home: Path) -> None:
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []
        self.caption = ""
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
            os.chdir(home)
            names = {"HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
            os.execve(program, [program], {**names, "COLORFGBG": "15;0"})

    def read(self, quiet_seconds: float) -> None:
        while select.select([self.terminal], [], [], quiet_seconds)[0]:
            self.stream.feed(os.read(self.terminal, 1 << 16))

    def step(self, keys: str, seconds: float, shows: str = "") -> None:
        """Types keys, and holds the screen that then has `shows` for so long."""
        for key in keys:
            os.write(self.terminal, key.encode())
            self.read(0.03)
        for _ in range(50):
            if shows in "\n".join(self.screen.display):
                break
            self.read(0.2)
        else:
            raise SystemExit(f"no {shows!r} in\n" + "\n".join(self.screen.display))
        self.frames.append(frame_of(self.screen, self.caption))
        self.milliseconds.append(round(seconds * 1000))


def colour(name: str, usual: str) -> str:
    """pyte gives the 256 colours in hexadecimal."""
    return usual if name == "default" else f"#{name}"


def frame_of(screen: pyte.Screen, caption: str) -> Image.Image:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", (width, height + CAPTION_HEIGHT), PAPER)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, height, width, height + CAPTION_HEIGHT), CAPTION_PAPER)
    draw.text((width / 2, height + CAPTION_HEIGHT / 2), caption, "white", CAPTION, anchor="mm")
    for row in range(ROWS):
        for column in range(COLUMNS):
            cell = screen.buffer[row][column]
            ink, paper = colour(cell.fg, INK), colour(cell.bg, PAPER)
            if cell.reverse:
                ink, paper = paper, ink
            left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            right, bottom = left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1
            draw.rectangle((left, top, right, bottom), paper)
            if cell.data in ARMS:
                x, y = left + CELL_WIDTH // 2, top + CELL_HEIGHT // 2
                ends = [(left, y, x, y), (x, y, right, y), (x, top, x, y), (x, y, x, bottom)]
                for (x0, y0, x1, y1), weight in zip(ends, map(int, ARMS[cell.data]), strict=True):
                    if weight:
                        draw.rectangle((x0 - weight + 1, y0 - weight + 1, x1, y1), ink)
            else:
                draw.text((left, top), cell.data, ink, BOLD if cell.bold else REGULAR)
            if cell.underscore:
                draw.line((left, bottom, right, bottom), ink)
    return image


def photograph(program: str, home: Path) -> Image.Image:
    """A printed puzzle, tilted and blurred on a table, as `photo.jpg`."""
    options = ["--seed", "11", "--technique", "pointing", "--difficulty", "medium"]
    puzzle = subprocess.check_output([program, "generate", *options])
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.pdf")
        subprocess.run([program, "convert", "-o", page], input=puzzle, check=True)
        subprocess.run(["pdftoppm", "-r", "110", "-png", "-singlefile", page, page], check=True)
        printed = Image.open(f"{page}.png").convert("RGB").crop((0, 0, 910, 1000))
    paper = Image.blend(printed, Image.new("RGB", printed.size, "#c9b995"), 0.3)
    photo = paper.rotate(5, Image.Resampling.BICUBIC, expand=True, fillcolor="#6b4f35")
    photo.filter(ImageFilter.GaussianBlur(0.8)).save(home / "photo.jpg")
    return photo


def record(program: str, home: Path) -> Recording:
    photo = photograph(program, home)
    demo = Recording(program, home)
    demo.caption = "Type a puzzle, with . for a blank"
    demo.step("", 1.2, "Type a puzzle")
    for start in range(0, len(TYPED), 2):
        demo.step(TYPED[start : start + 2], 0.12)
    demo.caption = "One key was skipped, and the broken rules are red"
    demo.step("", 3, "conflict")
    demo.caption = "m finds the slip, and Enter mends it"
    demo.step("m", 3, "likely slip")
    demo.step(ENTER, 2, "Mended")
    demo.caption = "Ctrl+S saves it"
    demo.step(CTRL_S, 0.5, "Save")
    demo.step("monday" + ENTER, 1.5, "Saved")
    demo.caption = "Or open a photo, such as the one inset"
    demo.step(CTRL_O, 0.4, "photo.jpg")
    demo.step("photo.jpg", 1.2, "┃")
    demo.step(ENTER, 3, "Read 1 board")
    demo.frames[-1].paste(photo.resize((250, 272)), (585, 266))
    demo.caption = "p practises: can you spot the broken rule?"
    demo.step("p", 1, "Practice")
    demo.step("j" + ENTER, 2.5, "Is this board valid?")
    demo.step("n", 2, "Enter")
    for shown in ("Esc", "Practice", "Still to place"):
        demo.step(ESC, 0.05, shown)
    demo.caption = "There are small boards, diagonals, windoku, jigsaws and killers too"
    demo.step("G7k", 1.5, "killer")
    demo.step(ENTER + "1", 3.5, "PLAY")
    os.kill(demo.pid, signal.SIGTERM)
    os.waitpid(demo.pid, 0)
    return demo


def main() -> None:
    program, target = sys.argv[1:]
    with tempfile.TemporaryDirectory() as home:
        demo = record(os.path.abspath(program), Path(home))
    first, *rest = (frame.quantize(128, dither=Image.Dither.NONE) for frame in demo.frames)
    first.save(target, save_all=True, append_images=rest, duration=demo.milliseconds, loop=0)
    print(f"{target}: {sum(demo.milliseconds) / 1000:.0f} s, {os.path.getsize(target) >> 10} KiB")


if __name__ == "__main__":
    main()
