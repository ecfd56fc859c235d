#!/usr/bin/env python3
"""Measures how well the other kinds are read from pictures.

    cargo build --release
    training/measure_kinds.py FOLDER [--sets drawn,solo,ninefold,unseen]

It fills FOLDER with labelled pictures, unless they are there, names each that is misread, and
prints a table. It needs Debian's `sgt-puzzles` and `ghostscript`, and what docs/pictures.md lists.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from grids import Puzzle, Rgb, Style, any_style, drawn, mixed, photographed
from PIL import Image, ImageOps
from train import PRINT_FONTS, Dice, any_font

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/ninefold"
SOLO = "/usr/games/sgt-solo"
# For each kind, ninefold's flags and Solo's parameters.
KINDS = {
    "4x4": ("--size 4", "2x2"),
    "6x6": ("--size 6", "2x3db"),
    "8x8": ("--size 8", "2x4db"),
    "diagonal": ("--variant diagonal", "3x3xdb"),
    "windoku": ("--variant windoku", None),
    "jigsaw": ("--variant jigsaw", "9jdb"),
    "small-jigsaw": ("--size 7 --variant jigsaw", "6jdb"),
    "killer": ("--variant killer --difficulty easy", "3x3ka"),
    "small-killer": ("--size 6 --variant killer", "2x3ka"),
}
# No network has learned from these.
UNSEEN_FONTS = "cantarell crosextra-carlito freefont-ttf"

Board = dict[str, Any]


def output(command: list[str], given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def puzzle_of(board: Board) -> Puzzle:
    size = board.get("size", 9)
    height, width = (3, 3) if size == 9 else (2, size // 2)
    boxes = [at // size // height * height + at % size // width for at in range(size**2)]
    labels = board.get("regions", boxes)
    cages = [
        ([(int(name[1]) - 1) * size + int(name[3]) - 1 for name in cage["cells"]], cage.get("sum"))
        for cage in board.get("cages", [])
    ]
    return Puzzle(
        size=size,
        givens=[int(digit) for digit in board["givens"].replace(".", "0")],
        regions=[labels.index(label) for label in labels],
        variants=board.get("extra", [])
        + ["jigsaw"] * ("regions" in board)
        + ["killer"] * bool(cages),
        cages=sorted(cages),
    )


def unseen_style(dice: Dice) -> Style:
    """Newsprint and pastel pages, with dots or long dashes, which `any_style` does not give."""
    style = any_style(any_font(UNSEEN_FONTS, dice), dice)
    paper = [(232, 226, 208), (255, 241, 229), (222, 226, 230), (255, 255, 255)][dice.integers(4)]
    ink = [(40, 40, 48), (20, 40, 110), (70, 45, 30)][dice.integers(3)]
    dash, gap = [(0.02, 0.05), (0.22, 0.06), (0.05, 0.1), (0.1, 0.03)][dice.integers(4)]
    hues = [(255, 0, 0), (0, 160, 0), (0, 60, 255), (255, 220, 0), (200, 0, 200), (0, 200, 210)]
    colours = [mixed(paper, hue, 0.22) for hue in [*hues, (255, 130, 0), (90, 90, 90), paper]]
    return replace(
        style,
        paper=paper,
        ink=ink,
        thin_colour=mixed(ink, paper, 0.35),
        tint=mixed(paper, hues[dice.integers(6)], 0.16),
        palette=colours,
        line_colour=ink,
        sum_colour=ink,
        dash=dash,
        gap=gap,
    )


def on_paper(pdf: bytes, cell_pixels: float, size: int) -> Rgb:
    """The first page, cut down to its grid."""
    page = Image.open(BytesIO(output(["pdftoppm", "-r", "220", "-l", "1"], pdf))).convert("RGB")
    inks = [(np.asarray(page.convert("L")) < 128).sum(axis) for axis in (0, 1)]
    # Only the grid's heavy lines have so much ink.
    columns, rows = (np.flatnonzero(ink > 0.8 * ink.max()) for ink in inks)
    grid = page.crop((columns[0] - 1, rows[0] - 1, columns[-1] + 2, rows[-1] + 2))
    page = ImageOps.expand(grid, 60, "white")
    side = round(cell_pixels * size * page.width / grid.width)
    return np.asarray(page.resize((side, side), Image.Resampling.LANCZOS))


def pictures(
    ninefold: str, source: str, kind: str, count: int, folder: Path
) -> Iterator[tuple[Board, Rgb]]:
    flags, parameters = KINDS[kind]
    seed = sum(f"{source}{kind}".encode())
    dice = np.random.default_rng(seed)
    command = [ninefold, "generate", "-n", str(count), "--seed", str(seed), *flags.split()]
    if source == "solo":
        command = [SOLO, "--generate", str(count), f"{parameters}#1"] if parameters else ["true"]
    for line in output(command).splitlines():
        board = json.loads(output([ninefold, "convert", "--to", "jsonl"], line))
        puzzle, cell_pixels = puzzle_of(board), dice.uniform(48 if "killer" in kind else 34, 90)
        if source == "solo":
            pdf = output(["ps2pdf", "-", "-"], output([SOLO, "--print", "1x1"], line + b"\n"))
            yield board, on_paper(pdf, cell_pixels, puzzle.size)
        elif source == "ninefold":
            page = folder / "page.pdf"
            output([ninefold, "convert", "--no-captions", "-o", str(page)], line)
            yield board, on_paper(page.read_bytes(), cell_pixels, puzzle.size)
            page.unlink()
        else:
            is_unseen = source == "unseen"
            style = (
                unseen_style(dice) if is_unseen else any_style(any_font(PRINT_FONTS, dice), dice)
            )
            yield board, drawn(puzzle, style, cell_pixels)


def fill(folder: Path, ninefold: str, source: str, count: int) -> None:
    folder.mkdir(parents=True)
    dice = np.random.default_rng(count)
    for kind in KINDS:
        wanted = count * (3 if kind in ("jigsaw", "killer") else 1)
        for nth, (board, picture) in enumerate(pictures(ninefold, source, kind, wanted, folder)):
            (folder / f"{kind}-{nth}.json").write_text(json.dumps(board))
            Image.fromarray(picture).save(folder / f"{kind}-{nth}.png", compress_level=1)
            Image.fromarray(photographed(picture, dice)).save(
                folder / f"{kind}-{nth}.jpg", quality=90
            )


def fault_in(ninefold: str, picture: Path) -> tuple[str | None, bool]:
    """What is wrong with the reading of a picture, if anything, and whether it has doubts."""
    ran = subprocess.run(
        [ninefold, "convert", "--to", "jsonl", picture], capture_output=True, text=True
    )
    if len(ran.stdout.splitlines()) != 1:
        return ran.stderr.strip().split(": ")[-1] or "several boards", True
    wanted = puzzle_of(json.loads(picture.with_suffix(".json").read_text()))
    board = json.loads(ran.stdout)
    faults = [
        name for name, part in vars(puzzle_of(board)).items() if part != getattr(wanted, name)
    ]
    return ", ".join(faults + ["entries"] * ("entries" in board)) or None, "check " in ran.stderr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", default="drawn,solo,ninefold,unseen")
    parser.add_argument("--count", type=int, default=10, help="pictures of each kind in a set")
    parser.add_argument("--ninefold", default=str(RELEASE_BUILD))
    options = parser.parse_args()
    tally, totals = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for source in options.sets.split(","):
        if not (options.folder / source).exists():
            fill(options.folder / source, options.ninefold, source, options.count)
        for picture in sorted((options.folder / source).glob("*.*g")):
            fault, has_doubts = fault_in(options.ninefold, picture)
            if fault:
                print(f"{picture}: {fault}{'' if has_doubts else ', with no doubt'}")
            kinds = "killers" if "killer" in picture.name else "other kinds"
            if picture.suffix == ".jpg" and "jigsaw" in picture.name:
                kinds = "jigsaws"
            medium = "photos" if picture.suffix == ".jpg" else "clean pictures"
            rows = {
                f"{medium} of {kinds}": not fault,
                "wrong with no doubt": bool(fault) and not has_doubts,
                "right, and yet with a doubt": not fault and has_doubts,
            }
            tally.update((row, source) for row, is_so in rows.items() if is_so)
            totals.update((row, source) for row in rows)
    for row in sorted({row for row, _ in totals}):
        counts = [f"{tally[row, name]} of {totals[row, name]}" for name in options.sets.split(",")]
        print(f"| {row} | {' | '.join(counts)} |")


if __name__ == "__main__":
    main()
