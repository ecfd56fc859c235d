#!/usr/bin/env python3
"""Time the review of hard games against grading their puzzles, and grading against a release.

    cargo build --release
    benches/reviews.py --release PATH

Each game follows the hints, with a wrong digit, a leap and three long pauses.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from measuring import compare

RELEASE_BUILD = Path(__file__).resolve().parent.parent / "target/release/ninefold"


def output(command: list[str], given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def game_of(puzzle: str, way: str) -> str:
    digits = [place for step in json.loads(way)["steps"] for place in step["place"]]
    digits.insert(10, digits.pop())
    digits.insert(5, {"cell": digits[20]["cell"], "digit": digits[20]["digit"] % 9 + 1})
    moves = [
        [5 * number + 90 * (number // 15), place["cell"], place["digit"]]
        for number, place in enumerate(digits)
    ]
    return json.dumps({"ninefold": 1, "givens": puzzle, "moves": moves}) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninefold", default=str(RELEASE_BUILD), help="the build to measure")
    parser.add_argument("--release", help="an earlier build, whose grades must be the same")
    arguments = parser.parse_args()
    ninefold = arguments.ninefold
    with tempfile.TemporaryDirectory() as folder:
        games, puzzles = Path(folder, "games.jsonl"), Path(folder, "puzzles.sdm")
        hard = output([ninefold, "generate", "-n", "200", "--seed", "1", "--difficulty", "hard"])
        ways = output([ninefold, "hint", "--all", "--json"], hard).splitlines()
        games.write_text("".join(map(game_of, hard.split(), ways)))
        puzzles.write_text(hard)
        review = [ninefold, "review", "--json", "-j", "1", str(games)]
        grade = ["grade", "-j", "1", str(puzzles)]
        compare("reviewing 200 hard games / grading them", review, [ninefold, *grade])
        if arguments.release:
            generate = [ninefold, "generate", "-n", "2000", "--seed", "1", "--symmetry", "none"]
            puzzles.write_text(output(generate))
            ours, theirs = ([build, *grade, "--json"] for build in (ninefold, arguments.release))
            if output(ours) != output(theirs):
                raise SystemExit("the grades or the ratings differ")
            compare("grade --json, 2,000 puzzles / the release", ours, theirs, runs=3)


if __name__ == "__main__":
    main()
