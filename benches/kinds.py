#!/usr/bin/env python3
"""Hold the other kinds against Solo, from Simon Tatham's puzzles, in one run and on one thread.

    cargo build --release
    benches/kinds.py

It needs Debian's `sgt-puzzles`. It first checks that each program solves the other's puzzles alike.
"""

import argparse
import json
import statistics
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
    "2x3ka": "--size 6 --variant killer",
    "3x3ka": "--variant killer",
}
CHECKED = 100
# What Interactive-Sudoku-Solver, the fastest that was found, takes for a published puzzle.
FASTEST_OTHER_MS = {"9jdb": 1.7, "9jda": 1.7, "3x3ka": 2.8}
CHAINS = {"x-chain", "xy-chain", "aic", "als-xz", "forcing-chain", "forcing-net"}


def output(command: list[str], given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def answer_of_solo(solo: str, game: str) -> str | None:
    """None if Solo declines. It takes a few killers that have one solution for ambiguous."""
    with tempfile.TemporaryDirectory() as folder:
        command = [solo, "--save", f"{folder}/", "--with-solutions"]
        if subprocess.run(command, input=game, capture_output=True, text=True).returncode:
            return None
        lines = Path(folder, "0").read_text().splitlines()
    return next(line.split(":S")[1].replace(",", "") for line in lines if line.startswith("SOLVE"))


def check(ninefold: str, solo: str, params: str, flags: str) -> None:
    ids = output([solo, "--generate", str(CHECKED), f"{params}#1"])
    ours = output([ninefold, "generate", "-n", str(CHECKED), "--seed", "1", *flags.split()])
    ids += output([ninefold, "convert", "--to", "solo"], ours)
    answers = [answer_of_solo(solo, game) for game in ids.split()]
    for own, answer in zip(output([ninefold, "solve"], ids).split(), answers, strict=True):
        if answer not in (own, None):
            raise SystemExit(f"the answers differ for {params}")
    print(f"{params}: of {2 * CHECKED} answers none differs; Solo declines {answers.count(None)}")


def time_killer_grades(ninefold: str, solo: str) -> None:
    theirs = seconds([solo, "--generate", "100", "3x3ka#1"]) / 100
    for grade in ("medium", "hard", "expert", "extreme"):
        ours = [ninefold, "generate", "--variant", "killer", "--difficulty", grade, "--seed"]
        median = statistics.median(seconds([*ours, str(seed)]) for seed in range(51))
        report(f"the median {grade} killer / Solo's 3x3ka", median * 1000, theirs * 1000)


def count_finished_killers(ninefold: str, ids: str) -> None:
    lines = output([ninefold, "hint", "--all", "--json"], ids).splitlines()
    ways = [way["steps"] for way in map(json.loads, lines) if way["solved"]]
    plain = sum(all(step["technique"] not in CHAINS for step in steps) for steps in ways)
    print(f"hints finish {len(ways)} of {len(lines)} of Solo's 3x3ka, and {plain} with no chain")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninefold", default=str(RELEASE_BUILD), help="the build to measure")
    parser.add_argument("--solo", default="/usr/games/sgt-solo")
    arguments = parser.parse_args()
    ninefold, solo = arguments.ninefold, arguments.solo
    for params, flags in KINDS.items():
        check(ninefold, solo, params, flags)
    for params in ("2x3db", "3x3xdb", "9jdb", "3x3ka"):
        ours = [ninefold, "generate", "-n", "100", "--seed", "1", "--difficulty", "easy", "-j", "1"]
        theirs = [solo, "--generate", "100", f"{params}#1"]
        compare(f"100 easy puzzles / Solo's {params}", ours + KINDS[params].split(), theirs)
    for params, other_ms in FASTEST_OTHER_MS.items():
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(output([solo, "--generate", "50", f"{params}#1"]) * 40)
            file.flush()
            each = min(seconds([ninefold, "solve", "-j", "1", file.name]) for _ in range(5)) / 2000
        report(f"reading and solving Solo's {params} / the fastest", each * 1000, other_ms)
    time_killer_grades(ninefold, solo)
    count_finished_killers(ninefold, output([solo, "--generate", "500", "3x3ka#2"]))


if __name__ == "__main__":
    main()
