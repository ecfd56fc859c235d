#!/usr/bin/env python3
"""Trains the network that reads a killer's cage lines and sums, and writes assets/cages.bin.

    training/train_cages.py

docs/pictures.md says what to install. It sees two kinds of cut-out from drawn grids: the top left
corner of a cell, and the middle of an edge. These must agree with src/scan/cages.rs.
"""

import argparse
import multiprocessing
from pathlib import Path

import cv2
import numpy as np
import torch
from grids import MARGIN, Puzzle, any_style, drawn, dulled
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from train import PRINT_FONTS, SEED, SIDE, Dice, Pixels, any_font, fit, network, packed

SIZE = 4
# How many cells wide a cut-out is, and where the middle of a corner's lies in its cell.
SPAN, CORNER = 0.64, 0.28
# The outputs: a sum's tens, its units or none, and which sides of an edge have a cage's line.
HEADS = [5, 11, 4]
NO_SUM, UNASKED = 10, -100
BATCH = 128


def any_puzzle(dice: Dice) -> Puzzle:
    """Its digits and sums are random, and some grids have few cages or none."""
    owners = list(range(SIZE**2))
    for cell in dice.permutation(SIZE**2)[:11]:
        other = cell + (1 if dice.random() < 0.5 and cell % SIZE < SIZE - 1 else SIZE)
        if other < SIZE**2:
            owners = [owners[cell] if owner == owners[other] else owner for owner in owners]
    groups = [[cell for cell, owner in enumerate(owners) if owner == own] for own in {*owners}]
    caged, filled = dice.choice([1, 1, 1, 1, 1, 0.6, 0]), dice.choice([0, 0, 0.2, 0.7])
    sums = [int(dice.integers(1, 25 if dice.random() < 0.5 else 46)) for _ in groups]
    givens = [int(dice.integers(1, 10)) * (dice.random() < filled) for _ in owners]
    has_marks = dice.random() < 0.15
    return Puzzle(
        size=SIZE,
        givens=givens,
        regions=[cell // 8 * 2 + cell % SIZE // 2 for cell in range(SIZE**2)],
        variants=["killer", "diagonal"][: 1 + (dice.random() < 0.1)],
        cages=[cage for cage in zip(groups, sums, strict=True) if dice.random() < caged],
        marks={
            cell: (dice.permutation(9)[: dice.integers(1, 6)] + 1).tolist()
            for cell, digit in enumerate(givens)
            if has_marks and not digit
        },
    )


def cut_out(grey: Pixels, middle: tuple[float, float], cell: float, dice: Dice) -> Pixels:
    """Ink is above zero and near one, whether it is darker or lighter than its ground."""
    linear = (
        (np.eye(2) * dice.uniform(0.9, 1.1) + dice.normal(0, 0.02, (2, 2))) * SPAN * cell / SIDE
    )
    place = (
        np.array(middle) + MARGIN + dice.normal(0, dice.choice([0.015, 0.035]), 2)
    ) * cell - 0.5
    affine = np.column_stack([linear, place - linear @ np.full(2, (SIDE - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    image = cv2.warpAffine(grey, affine, (SIDE, SIDE), flags=flags)
    dark, paper, light = np.sort(image, axis=None)[[20, 511, 1002]]
    scale = max(paper - dark, light - paper, 25) * (1 if light - paper > paper - dark else -1)
    return np.asarray((image - paper) / scale, np.float32)


def examples(dice: Dice) -> list[tuple[Pixels, tuple[int, int, int]]]:
    puzzle, style = any_puzzle(dice), any_style(any_font(PRINT_FONTS, dice), dice)
    if dice.random() < 0.35:
        # Some programs set the sum well inside the cage's line, or on the grid's.
        style.sum_place = (dice.uniform(0.03, 0.24), dice.uniform(0.03, 0.24))
    # A sum is at least five pixels tall.
    side = round((SIZE + 2 * MARGIN) * dice.uniform(max(30, 5.5 / style.sum_height), 72))
    cell = side / (SIZE + 2 * MARGIN)
    picture = drawn(puzzle, style, cell)
    if dice.random() < 0.35:
        picture = dulled(picture, dice)
    grey = picture.astype(np.float32) @ np.array([0.34, 0.54, 0.12], np.float32)
    sums = {cage[0]: total for cage, total in puzzle.cages}
    has_lines = style.cage_look != "colours" or len(puzzle.variants) > 1
    owners = {at: cage[0] for cage, _ in puzzle.cages for at in cage if has_lines}
    found = []
    for at in range(SIZE**2):
        y, x = divmod(at, SIZE)
        corner = (x + CORNER, y + CORNER)
        for _ in range(2 if at in sums else int(dice.random() < 0.2)):
            tens, units = divmod(sums[at], 10) if at in sums else (0, NO_SUM)
            found.append((cut_out(grey, corner, cell, dice), (tens, units, UNASKED)))
        if dice.random() < 0.1:
            # Another corner, as it is seen while the grid is taken the wrong way up.
            turns = int(dice.integers(1, 4))
            other = (
                x + [0, 1 - CORNER, 1 - CORNER, CORNER][turns],
                y + (1 - CORNER if turns > 1 else CORNER),
            )
            found.append((np.rot90(cut_out(grey, other, cell, dice), turns), (0, NO_SUM, UNASKED)))
        for step, is_inner in ((1, x < SIZE - 1), (SIZE, y < SIZE - 1)):
            if is_inner and dice.random() < 0.25:
                pair = [at, at + step]
                edge = cut_out(
                    grey, (x + 1, y + 0.5) if step == 1 else (x + 0.5, y + 1), cell, dice
                )
                edge = (edge if step == 1 else edge.T)[:: dice.choice([1, -1])]
                if dice.random() < 0.5:
                    edge, pair = edge[:, ::-1], pair[::-1]
                is_wall = owners.get(pair[0]) != owners.get(pair[1])
                sides = is_wall * ((pair[0] in owners) + 2 * (pair[1] in owners))
                found.append((edge, (UNASKED, UNASKED, sides)))
    return found


def drawn_examples(part: int) -> tuple[NDArray[np.float16], NDArray[np.int64]]:
    """Those of a hundred grids, which depend on the seed and `part` alone."""
    cv2.setNumThreads(0)
    dice = np.random.default_rng([SEED, part])
    pixels, labels = zip(*(one for _ in range(100) for one in examples(dice)), strict=True)
    return np.array(pixels, np.float16), np.array(labels)


def loss_of(output: Tensor, labels: Tensor) -> Tensor:
    heads = zip(output.split(HEADS, 1), labels.T, strict=True)
    losses = [functional.cross_entropy(head, label, label_smoothing=0.002) for head, label in heads]
    return torch.stack(losses).sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hundreds", type=int, default=200, help="how many grids to draw")
    parser.add_argument("--steps", type=int, default=26000)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "../assets/cages.bin")
    options = parser.parse_args()
    with multiprocessing.Pool() as pool:
        parts = pool.map(drawn_examples, range(options.hundreds))
    pixels, labels = (torch.tensor(np.concatenate(each)) for each in zip(*parts, strict=True))
    torch.manual_seed(SEED)
    model = network([16, 32, 32, 48, 96], sum(HEADS)).to(memory_format=torch.channels_last)

    def loss_at(_step: int) -> Tensor:
        chosen = torch.randint(len(labels), (BATCH,))
        batch = pixels[chosen, None].float().contiguous(memory_format=torch.channels_last)
        return loss_of(model(batch), labels[chosen])

    fit(model, 5e-3, options.steps, loss_at)
    options.out.write_bytes(packed(model))


if __name__ == "__main__":
    main()
