#!/usr/bin/env python3
"""Measure ninefold beside its baselines, in one run, on one thread each. For Linux.

    cargo build --release
    benches/side_by_side.py --peer PATH PUZZLES...

PUZZLES are files of one board a line. The peer must take `solve FILE` and `generate COUNT`, and
print what ninefold prints. The editor is held against `nudoku`, if that is installed.
"""

import argparse
import fcntl
import os
import pty
import select
import shutil
import signal
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

NINEFOLD = str(Path(__file__).resolve().parent.parent / "target/release/ninefold")
RUNS = 15
MILLION = 1_000_000


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    if status not in (0, 1):
        raise SystemExit(f"{command[0]} exited with {status}")
    return time.perf_counter() - start


def compare(name: str, ours: list[str], theirs: list[str], runs: int = RUNS) -> None:
    """The runs alternate, so that a busy moment costs both alike."""
    pairs = [(seconds([NINEFOLD, *ours]), seconds(theirs)) for _ in range(runs)]
    report(name, *(statistics.median(times) for times in zip(*pairs)))


def report(name: str, ours: float, theirs: float) -> None:
    print(f"{name:40} {ours * 1000:9.3f} ms {theirs * 1000:9.3f} ms {ours / theirs:7.2f}", flush=True)


def checking(folder: Path) -> Path:
    made = [NINEFOLD, "generate", "--count", "10000", "--seed", "1"]
    boards = subprocess.run(made, capture_output=True, text=True, check=True).stdout.split()
    shapes = {
        "CRLF and 0": lambda board: board.replace(".", "0") + "\r\n",
        "rated": lambda board: board + " 1.2\n",
        "two-column CSV": lambda board: f"{board},{'123456789' * 9}\n",
        "plain": lambda board: board + "\n",
    }
    path = folder / "million.txt"
    for name, shape in shapes.items():
        path.write_bytes("".join(map(shape, boards)).encode() * (MILLION // len(boards)))
        compare(f"check --summary, {name} / wc -l", ["check", "--summary", str(path)], ["wc", "-l", str(path)])
    return path


def solving(peer: str, puzzles: list[Path]) -> None:
    for path in puzzles:
        ours, theirs = ["solve", "--jobs", "1", str(path)], [peer, "solve", str(path)]
        printed = [subprocess.run(command, capture_output=True).stdout for command in ([NINEFOLD, *ours], theirs)]
        if printed[0] != printed[1]:
            raise SystemExit(f"the two solvers disagree on {path}")
        compare(f"solve {path.name} / peer", ours, theirs)
    ours = ["generate", "--jobs", "1", "--symmetry", "none", "--count", "2000"]
    compare("generate 2000 / peer", ours, [peer, "generate", "2000"], runs=5)


def peak_megabytes(boards: Path, count: int, command: str) -> float:
    """Of ninefold alone, fed through a pipe, and read while it waits for the end of its input."""
    process = subprocess.Popen([NINEFOLD, command], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert process.stdin
    block = boards.read_bytes()[: 82 * 100_000]
    for _ in range(count // 100_000):
        process.stdin.write(block)
    status = Path(f"/proc/{process.pid}/status").read_text()
    process.communicate()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def streaming(boards: Path) -> None:
    cores = str(os.cpu_count())
    solve = ["solve", str(boards), "--jobs"]
    compare(f"solve, {cores} jobs / 1 job", [*solve, cores], [NINEFOLD, *solve, "1"], runs=3)
    for command in ("check", "solve", "convert"):
        small, large = (peak_megabytes(boards, count, command) for count in (100_000, 10 * MILLION))
        print(f"{command}: {small:.1f} MB for 100,000 boards, {large:.1f} MB for 10,000,000")


class Terminal:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
            home = {name: str(folder) for name in ("HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME")}
            os.execve(command[0], command, {"TERM": "xterm-256color", "LANG": "C.UTF-8", **home})
        self.drain(1.0)

    def drain(self, quiet: float) -> int:
        count = 0
        while select.select([self.fd], [], [], quiet)[0]:
            count += len(os.read(self.fd, 1 << 16))
        return count

    def first_byte(self, key: bytes) -> float:
        start = time.perf_counter()
        os.write(self.fd, key)
        select.select([self.fd], [], [], 1)
        took = time.perf_counter() - start
        self.drain(0.005)
        return took

    def busy_nanoseconds(self) -> int:
        return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{self.pid}/task").glob("*/schedstat"))

    def close(self) -> None:
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)


def typing(boards: Path, folder: Path) -> None:
    with boards.open() as lines:
        ours = Terminal([NINEFOLD, lines.readline().strip()], folder)
    before = ours.busy_nanoseconds()
    print(f"idle for 5 s: {ours.drain(5)} bytes written, {ours.busy_nanoseconds() - before} ns of processor time")
    if nudoku := shutil.which("nudoku") or shutil.which("/usr/games/nudoku"):
        theirs = Terminal([nudoku], folder)
        moves = [(ours.first_byte(key), theirs.first_byte(key)) for key in [b"l", b"h"] * 300]
        ours.first_byte(b"\t")
        digits = [(ours.first_byte(b"5"), theirs.first_byte(b"l"), ours.first_byte(b"u"), theirs.first_byte(b"h"))[:2]
                  for _ in range(300)]
        for name, pairs in (("cursor move", moves), ("digit", digits)):
            cuts = [statistics.quantiles(times, n=20) for times in zip(*pairs)]
            report(f"{name}, median / nudoku's move", cuts[0][9], cuts[1][9])
            report(f"{name}, p95 / nudoku's move", cuts[0][18], cuts[1][18])
        theirs.close()
    ours.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", help="the solver to compare with")
    parser.add_argument("--skip-memory", action="store_true", help="leave out the slow runs on 10 million boards")
    parser.add_argument("puzzles", nargs="*", type=Path)
    arguments = parser.parse_args()
    print(f"{'':40} {'ninefold':>12} {'baseline':>12} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as name:
        boards = checking(Path(name))
        if arguments.peer:
            solving(arguments.peer, arguments.puzzles)
        typing(boards, Path(name))
        if not arguments.skip_memory:
            streaming(boards)


if __name__ == "__main__":
    main()
