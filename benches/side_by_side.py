#!/usr/bin/env python3
"""Measure ninefold beside its baselines, in one run, on one thread each. For Linux.

    cargo build --release
    benches/side_by_side.py --peer PATH PUZZLES...

PUZZLES are files of one board a line. The peer must take `solve FILE` and `generate COUNT`, and
print what ninefold prints. The editor is held against `nudoku`, if that is installed.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import Terminal, compare, peak_megabytes, report

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/ninefold"
MILLION = 1_000_000
# The editor's first frame has this, and the puzzles below have r1c1 empty.
READY = b"PLAY"
NEXT_BOARD = b"\x1b[6~"
SAVE = b"\x13"


class Bench:
    def __init__(self, ninefold: str, folder: Path) -> None:
        self.ninefold = ninefold
        self.folder = folder
        puzzles = self.output("generate", "--count", "20000", "--seed", "1").decode().split()
        self.puzzles = [puzzle for puzzle in puzzles if puzzle.startswith(".")][:10_000]

    def output(self, *arguments: str) -> bytes:
        return subprocess.run([self.ninefold, *arguments], capture_output=True, check=True).stdout

    def list_of(self, count: int, line: Callable[[str], str] = "{}\n".format) -> Path:
        path = self.folder / "list.txt"
        block = "".join(map(line, self.puzzles[:count])).encode()
        path.write_bytes(block * max(count // len(self.puzzles), 1))
        return path

    def editor(
        self, *arguments: str, stdin: Path | None = None, size: tuple[int, int] = (80, 24)
    ) -> Terminal:
        home = Path(tempfile.mkdtemp(dir=self.folder))
        terminal = Terminal([self.ninefold, *arguments], home, stdin, size)
        terminal.wait_for(READY)
        terminal.drain(0.5)
        return terminal

    def against_wc(self, name: str, path: Path, *command: str) -> None:
        compare(f"{name} / wc -l", [self.ninefold, *command, str(path)], ["wc", "-l", str(path)])

    def reading(self) -> None:
        shapes: dict[str, Callable[[str], str]] = {
            "CRLF and 0": lambda board: board.replace(".", "0") + "\r\n",
            "rated": "{} 1.2\n".format,
            "two-column CSV": lambda board: f"{board},{'123456789' * 9}\n",
        }
        for name, line in shapes.items():
            self.against_wc(
                f"check --summary, {name}", self.list_of(MILLION, line), "check", "--summary"
            )
        plain = self.list_of(MILLION)
        self.against_wc("check --summary, a million lines", plain, "check", "--summary")
        self.against_wc("check --json", plain, "check", "--json", "--jobs", "1")
        self.against_wc("convert", plain, "convert")
        for shape in ("framed", "bare"):
            self.against_wc(
                f"check --summary, 100,000 {shape} grids", self.grids(shape), "check", "--summary"
            )

    def grids(self, shape: str) -> Path:
        """Framed text grids, or bare ones, with an empty line after each."""
        path = self.folder / "grids.txt"
        if shape == "framed":
            path.write_bytes(self.output("convert", str(self.list_of(100_000)), "--to", "grid"))
        else:
            self.list_of(100_000, nine_lines).rename(path)
        return path

    def large_lists(self) -> None:
        path = self.list_of(MILLION)
        with self.editor(str(path)) as editor:
            # A list holds only givens.
            editor.press(b"\t", quiet=0.1)
            editor.press(b"5")
            os.write(editor.fd, SAVE)
            editor.wait_for(b"Saved")
            report(
                "open and save a million: memory / file",
                peak_megabytes(editor.pid),
                path.stat().st_size / 1e6,
                "MB",
            )
        with self.editor(stdin=path) as editor:
            editor.press(b"5", quiet=3)
            before = editor.bytes_written()
            for key in [b"l", b"h"] * 5:
                editor.press(key, quiet=0.4)
            print(
                "a cursor move among a million piped boards writes "
                f"{(editor.bytes_written() - before) // 10} bytes"
            )
        many, few = (
            statistics.median(self.edit_each(count) for _ in range(5)) for count in (3000, 300)
        )
        report("editing 3,000 boards / 300, processor time", many * 1000, few * 1000)

    def edit_each(self, count: int) -> float:
        """A digit on each board of a list. Each pair of keys waits for the last to be answered."""
        with self.editor(str(self.list_of(count + 1))) as editor:
            before = editor.busy_seconds()
            for _ in range(count):
                editor.press(b"5" + NEXT_BOARD, quiet=0)
            editor.drain(0.3)
            return editor.busy_seconds() - before

    def typing(self) -> None:
        with self.editor(self.puzzles[0]) as ours:
            before = ours.busy_seconds()
            print(
                f"idle for 5 s: {ours.drain(5)} bytes written, "
                f"{ours.busy_seconds() - before} s of processor time"
            )
            nudoku = shutil.which("nudoku") or shutil.which("/usr/games/nudoku")
            if not nudoku:
                return
            with Terminal([nudoku], self.folder) as theirs:
                theirs.drain(1)
                race("cursor move", ours, theirs, [b"l", b"h"])
                race("digit", ours, theirs, [b"5", b"6"])
                ours.press(b"f", quiet=0.1)
                race("cursor move among all marks", ours, theirs, [b"l", b"h"])
            with self.editor(self.puzzles[0], size=(200, 55)) as large:
                large.press(b"f", quiet=0.1)
                race("the same at 200x55", large, ours, [b"l", b"h"], "at 80x24")

    def games(self) -> None:
        puzzles = self.output("generate", "--count", "10001", "--seed", "2").decode().split()
        path = self.folder / "puzzles.txt"
        path.write_text("\n".join(puzzles))
        solutions = self.output("solve", str(path)).decode().split()
        full, empty = self.folder / "full", self.folder / "empty"
        store_games(full / "ninefold" / "games", puzzles[1:], solutions[1:])

        def seconds_to_start(home: Path, *arguments: str) -> float:
            """Until the editor has answered its first key."""
            start = time.perf_counter()
            with Terminal([self.ninefold, *arguments], home) as editor:
                editor.wait_for(b"help")
                editor.press(b"l", quiet=0)
                return time.perf_counter() - start

        for name, arguments in [("an empty board", []), ("a puzzle", puzzles[:1])]:
            pairs = [
                (seconds_to_start(full, *arguments), seconds_to_start(empty, *arguments))
                for _ in range(41)
            ]
            ours, theirs = (statistics.median(times) for times in zip(*pairs, strict=True))
            report(f"start on {name}: 10,000 games / none", ours * 1000, theirs * 1000)

        written = []
        for home in (full, empty):
            with Terminal([self.ninefold, puzzles[0]], home) as editor:
                editor.wait_for(b"help")
                editor.press(b";5", quiet=0.4)
                before = editor.bytes_written()
                screen = editor.bytes_for(b"6", quiet=0.4)
                written.append(editor.bytes_written() - before - screen)
                for listing in ("first", "later") if home == full else ():
                    editor.press(b":games", quiet=0.1)
                    start = time.perf_counter()
                    editor.press(b"\r", quiet=0)
                    editor.wait_for(b"delete")
                    took = time.perf_counter() - start
                    print(f"listing 10,000 games, the {listing} time: {took * 1000:.0f} ms")
                    editor.press(b"\x1b", quiet=0.1)
        report("a move writes, beside the screen: 10,000 games / none", written[0], written[1], "B")

    def solving(self, peer: str, puzzles: list[Path]) -> None:
        for path in puzzles:
            ours, theirs = (
                [self.ninefold, "solve", "--jobs", "1", str(path)],
                [peer, "solve", str(path)],
            )
            printed = [
                subprocess.run(command, capture_output=True).stdout for command in (ours, theirs)
            ]
            if printed[0] != printed[1]:
                raise SystemExit(f"the two solvers disagree on {path}")
            compare(f"solve {path.name} / peer", ours, theirs)
        ours = [self.ninefold, "generate", "--jobs", "1", "--symmetry", "none", "--count", "2000"]
        compare("generate 2000 / peer", ours, [peer, "generate", "2000"], runs=5)

    def repeats(self) -> None:
        path = self.folder / "list.txt"
        puzzles = self.output("generate", "--count", "100000", "--seed", "1").decode().split()
        path.write_text("\n".join(puzzles))
        lists = {
            "all different": puzzles,
            "half turned": puzzles[:50_000] + [puzzle[::-1] for puzzle in puzzles[:50_000]],
            "full grids": self.output("solve", str(path)).decode().split(),
        }
        for name, boards in lists.items():
            path.write_text("".join(f"{board}\n" for board in boards))
            ours = [self.ninefold, "convert", "--distinct", str(path)]
            solve = [self.ninefold, "solve", "--jobs", "1", str(path)]
            compare(f"convert --distinct, {name} / solve", ours, solve, runs=5)

    def streaming(self) -> None:
        cores = str(os.cpu_count())
        solve = [self.ninefold, "solve", str(self.list_of(MILLION)), "--jobs"]
        compare(f"solve, {cores} jobs / 1 job", [*solve, cores], [*solve, "1"], runs=3)
        for command in ("check", "solve", "convert"):
            large, small = (
                self.piped_megabytes(command, count) for count in (10 * MILLION, 100_000)
            )
            report(f"{command}: memory for 10,000,000 / 100,000", large, small, "MB")

    def piped_megabytes(self, command: str, count: int) -> float:
        """It is read while the command waits for the end of its input."""
        block = self.list_of(100_000).read_bytes()
        process = subprocess.Popen(
            [self.ninefold, command], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        assert process.stdin
        for _ in range(count // 100_000):
            process.stdin.write(block)
        peak = peak_megabytes(process.pid)
        process.communicate()
        return peak


def store_games(folder: Path, puzzles: list[str], solutions: list[str]) -> None:
    """A game for each puzzle, with a line for each move. Every tenth is left half way."""
    folder.mkdir(parents=True)
    for number, (puzzle, solution) in enumerate(zip(puzzles, solutions, strict=True)):
        empty = [index for index in range(81) if puzzle[index] == "."]
        moves: list[object] = [
            [10.0 * count, f"r{index // 9 + 1}c{index % 9 + 1}", int(solution[index])]
            for count, index in enumerate(empty)
        ]
        ending = {"at": 600.0, "event": "finished", "day": "2026-01-01"}
        moves = [*moves, ending] if number % 10 else moves[:25]
        about = {"puzzle": json.dumps({"ninefold": 1, "givens": puzzle}), "grade": "easy"}
        parts: list[dict[str, object]] = [{"about": about}]
        parts.extend({"moves": [move]} for move in moves)
        lines = [json.dumps({"version": 1, "game": 1, "on": number, **part}) for part in parts]
        (folder / f"{fnv_hash(puzzle):016x}.jsonl").write_text("\n".join(lines) + "\n")


def fnv_hash(text: str) -> int:
    state = 0xCBF29CE484222325
    for byte in text.encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return state


def nine_lines(board: str) -> str:
    return "".join(board[at : at + 9] + "\n" for at in range(0, 81, 9)) + "\n"


def race(
    name: str, ours: Terminal, theirs: Terminal, keys: list[bytes], baseline: str = "nudoku's move"
) -> None:
    """From a key to the first byte, against a cursor move in the other program."""
    pairs = [
        (ours.press(key), theirs.press(move))
        for key, move in list(zip(keys, [b"l", b"h"], strict=False)) * 300
    ]
    our_cuts, their_cuts = (
        statistics.quantiles(times, n=20) for times in zip(*pairs, strict=False)
    )
    report(f"{name}, median / {baseline}", our_cuts[9] * 1000, their_cuts[9] * 1000)
    report(f"{name}, p95 / {baseline}", our_cuts[18] * 1000, their_cuts[18] * 1000)


def main() -> None:
    parts = ["reading", "large_lists", "typing", "games", "streaming", "repeats"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--ninefold", default=str(RELEASE_BUILD), help="the build to measure")
    parser.add_argument("--peer", help="the solver to compare with")
    parser.add_argument("--only", action="append", choices=parts, help="measure just this part")
    parser.add_argument("puzzles", nargs="*", type=Path)
    arguments = parser.parse_args()
    print(f"{'':52} {'ninefold':>12} {'baseline':>12} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.ninefold, Path(folder))
        for part in arguments.only or parts:
            getattr(bench, part)()
        if arguments.peer:
            bench.solving(arguments.peer, arguments.puzzles)


if __name__ == "__main__":
    main()
