#!/usr/bin/env python3
"""Hold the other kinds against Solo, from Simon Tatham's puzzles, in one run and on one thread.

    cargo build --release
    benches/kinds.py

It needs Debian's `sgt-puzzles`. It first checks that each program solves the other's puzzles alike.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from measuring import compare, report, seconds

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/ninefold"
# Solo's parameters for each kind at its easiest grade, and ninefold's flags.
KINDS = {
    "2x2": "--size 4",
    "2x3db": "--size 6",
    "2x4db": "--size 8",
    "3x3xdb": "--variant diagonal",
    "6jdb": "--size 6 --variant jigsaw",
    "7jxdb": "--size 7 --variant diagonal,jigsaw",
    "9jdb": "--variant jigsaw",
}
CHECKED = 100
# What Interactive-Sudoku-Solver, the fastest that was found, takes for a published jigsaw.
FASTEST_OTHER_MS = 1.7


def output(command: list[str], given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def answers_of_solo(solo: str, ids: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        output([solo, "--save", f"{folder}/", "--with-solutions"], ids)
        saves = [Path(folder, str(number)).read_text() for number in range(len(ids.split()))]
    lines = [line for save in saves for line in save.splitlines() if line.startswith("SOLVE")]
    return [line.split(":S")[1].replace(",", "") for line in lines]


def check(ninefold: str, solo: str, params: str, flags: str) -> None:
    theirs = output([solo, "--generate", str(CHECKED), f"{params}#1"])
    ours = output([ninefold, "generate", "-n", str(CHECKED), "--seed", "1", *flags.split()])
    for ids in (theirs, output([ninefold, "convert", "--to", "solo"], ours)):
        if output([ninefold, "solve"], ids).split() != answers_of_solo(solo, ids):
            raise SystemExit(f"the answers differ for {params}")
    print(f"{params}: the same answers to {CHECKED} puzzles of each program")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninefold", default=str(RELEASE_BUILD), help="the build to measure")
    parser.add_argument("--solo", default="/usr/games/sgt-solo")
    arguments = parser.parse_args()
    ninefold, solo = arguments.ninefold, arguments.solo
    for params, flags in KINDS.items():
        check(ninefold, solo, params, flags)
    for params in ("2x3db", "3x3xdb", "9jdb"):
        ours = [ninefold, "generate", "-n", "100", "--seed", "1", "--difficulty", "easy", "-j", "1"]
        theirs = [solo, "--generate", "100", f"{params}#1"]
        compare(f"100 easy puzzles / Solo's {params}", ours + KINDS[params].split(), theirs)
    for params in ("9jdb", "9jda"):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(output([solo, "--generate", "50", f"{params}#1"]) * 40)
            file.flush()
            each = min(seconds([ninefold, "solve", "-j", "1", file.name]) for _ in range(5)) / 2000
        report(f"reading and solving Solo's {params} / the fastest", each * 1000, FASTEST_OTHER_MS)


if __name__ == "__main__":
    main()
