#!/usr/bin/env python3
"""Trains the network that reads the cells of a picture, and writes assets/digits.bin.

    training/train.py [--cells FOLDER]

docs/pictures.md says what to install. The cells are drawn here, from fonts and from jittered
strokes. FOLDER may add real ones, as `cargo bench --bench pictures -- PICTURES --cells FOLDER`
writes them. The layers, the classes and `normalised` must agree with src/scan/.
"""

import argparse
import multiprocessing
import struct
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor, nn
from torch.nn import functional

Pixels = NDArray[np.floating]
Dice = np.random.Generator

SEED = 9
SIDE = 32
# A cell is drawn at twice the network's size, with a margin that shows its lines.
CANVAS = 64
CELL = CANVAS / 1.12
# The classes are a blank, the nine digits, and anything else, such as a letter or a turned digit.
BLANK, OTHER = 0, 10
PRINT, HAND, UNKNOWN = 0, 1, 2
BATCH = 256

PRINT_FONTS = """texgyre liberation2 inter roboto-unhinted open-sans dejavu-core lato oldstandard
    quicksand ebgaramond league-spartan comfortaa roboto-slab firacode cabin texgyre liberation2
    roboto-unhinted inter comic-neue"""
HAND_FONTS = "bwht bwht breip humor-sans comic-neue klee yusei-magic kiloji"

# Ways to write each digit, in a box of 10 by 10 with y downwards. A bar parts strokes, and a point
# that is given twice is a corner.
STROKES = {
    1: [
        "5,0 5,5 5,10",
        "5,0 5,5 5,10",
        "1,4 6,0 6,0 6,5 6,10",
        "0,6 4,3 7,0 7,0 7,5 7,10",
        "3,2 6,0 6,0 5.5,10",
        "2,2 5,0 5,0 5,10 | 1,10 9,10",
    ],
    2: [
        "1,2 4,0 8,1.5 7,5 1,10 1,10 5,9.7 10,10",
        "1,2 5,0 8,2.5 6,7 2,10 0.5,8.5 3,7.5 6,9 10,10",
        "1,1 5,0 8,1 5,5.5 1,9.5 3,10 10,9",
        "1,0.5 8,0 8,0 1,10 1,10 10,9.5",
        "3,3.5 2,1.5 5,0 8,2 6,6.5 1,10 1,10 4,9 7,10 10,9",
    ],
    3: [
        "1,1 5,0 8,2 4,4.7 4,4.7 8.5,6.5 6.5,9.5 1,9.3",
        "1,0 8,0 8,0 4,4 4,4 8.5,6 7,9.3 1,9.5",
        "2,1 6,0 7.5,1.8 4,4.3 7.5,5.3 8.5,8 4,10 1,9",
        "1,0.5 6,0 7,2 3,4.5 3,4.5 8,5.5 7,8.3 1,10",
    ],
    4: [
        "2.5,0 1,6 1,6 10,6 | 7,1 7,10",
        "6.5,0 0,7 0,7 10,7 | 6.5,0 6.5,10",
        "5,0 1,6 2,7 10,6.5 | 6.5,4 6,10",
        "1.5,0 1,4 4,5.3 8,4 | 8,0 7.7,5 7.5,10",
        "7,10 7,0 7,0 0,6.5 0,6.5 10,6.5",
        "4,0 0.5,7 0.5,7 10,6.5 | 6,4.5 6,10",
    ],
    5: [
        "9,0 2.5,0 2.5,0 2,4.3 2,4.3 6,3.8 8.5,6.8 6,9.7 1,9",
        "3,0.5 2,4.3 2,4.3 7,4.7 8,8 4,10 1,9 | 3,0.7 10,0",
        "9,0 4,0.5 2,3 6.5,5 8,8 4,10 1,9",
        "3,1 2.5,4.5 6,5 7,8 3,10 0.5,9 | 4,1 10,0",
    ],
    6: [
        "7.5,0 3.5,2 1.3,6.5 4,10 8,8.3 7,5.3 4,5.5 1.7,7.5",
        "6,0 2.5,4 2,8.5 5.5,10 8.5,7.5 6.5,5.5 4,7.5 4,9.7",
        "8.5,1 5,0 1.5,4 2,9 6,10 8.5,7 5.5,4.7 1.5,6.3",
        "5,0 2,5 2.5,9.3 6.5,9.5 8,7 5,6.3 2,8",
    ],
    7: [
        "0.5,0.3 9,0 9,0 6,5 4,10",
        "0.5,0.3 9,0 9,0 6,5 4,10 | 2,5.3 9.5,5",
        "1,1 4,0.7 8,0 8,0 7,5 5.5,10 | 3,5.5 10,5",
        "1,2.5 1,0 1,0 9,0 9,0 5,10",
        "0.5,0.7 7,0 8,1.5 5,10",
        "1,0.5 8,0 8,0 5,10 5,10 3,6 3,6 10,5",
    ],
    8: [
        "8,1.3 5,0 2,2 5,4.8 8,7.5 5,10 2,7.8 5,4.8 8,1.3",
        "5,4.5 2.3,2.3 5,0 7.7,2.3 5,4.5 | 5,4.5 1.7,7.3 5,10 8.3,7.3 5,4.5",
        "7,0.5 3.5,0.3 2.3,2.7 6.5,6.3 6.5,9.3 3,9.7 2.7,7 6,3.7 9,1",
        "5,5 8,2 5.5,0 2.5,2 6,6 7,9 3.5,10 2,8 5,5",
    ],
    9: [
        "8,1.3 5,0 1.5,2.3 3.5,4.8 8,2.5 8,0.8 8,0.8 7.7,5 7.3,10",
        "8,1.3 5,0 1.5,2.3 4,5 8,2.3 8,2.3 8.3,6.5 6,9.7 1.5,9",
        "8,3.5 4,5 1.5,2.7 4.5,0 8,1.5 7.5,5.5 4.5,10",
        "7,0.3 3,0.7 1.5,3.5 4.5,4.3 8,1 8,1 6.5,6 5,10",
        "7.5,1 4,0 2,2.5 4.5,4.5 7.7,1.7 7.7,1.7 8,8 5,10 2,8.5",
    ],
}


@dataclass
class Cells:
    """Normalised pixels, with the class of each cell and whether it is print or handwriting."""

    pixels: Tensor
    classes: Tensor
    kinds: Tensor

    def some(self, count: int) -> "Cells":
        chosen = torch.randint(len(self.classes), (count,))
        return Cells(self.pixels[chosen], self.classes[chosen], self.kinds[chosen])


def joined(parts: list[Cells]) -> Cells:
    return Cells(
        torch.cat([part.pixels for part in parts]),
        torch.cat([part.classes for part in parts]),
        torch.cat([part.kinds for part in parts]),
    )


@cache
def fonts_of(package: str) -> list[str]:
    listing = subprocess.check_output(["dpkg", "-L", f"fonts-{package}"], text=True)
    unfit = ("math", "chorus", "initials", "thin", "hairline", "sc0", "sc1", "allsc")
    paths = [path for path in sorted(listing.split("\n")) if path.endswith((".ttf", ".otf"))]
    return [path for path in paths if not any(word in Path(path).name.lower() for word in unfit)]


def any_font(packages: str, dice: Dice) -> str:
    fonts = fonts_of(str(dice.choice(packages.split())))
    while True:
        font = fonts[dice.integers(len(fonts))]
        if "italic" not in font.lower() or dice.random() < 0.15:
            return font


@cache
def glyph(font: str, text: str) -> Pixels:
    image = Image.new("L", (220, 130))
    ImageDraw.Draw(image).text((20, 10), text, 255, ImageFont.truetype(font, 64))
    return np.asarray(image.crop(image.getbbox()), np.float32) / 255


def spline(points: Pixels) -> Pixels:
    """A Catmull-Rom curve through the points."""
    padded = np.concatenate([points[:1], points, points[-1:]])
    a, b, c, d = (padded[at : at + len(points) - 1, None] for at in range(4))
    t = np.linspace(0, 1, 6)[:, None]
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.asarray(curve.reshape(-1, 2), np.float32)


def written(digit: int, dice: Dice) -> Pixels:
    """A digit in jittered strokes, about 48 pixels tall."""
    image = np.zeros((96, 96), np.uint8)
    tremor, width = dice.uniform(0.15, 0.7), dice.uniform(2.0, 4.6)
    waist = dice.uniform(0.75, 1.3)
    for stroke in str(dice.choice(STROKES[digit])).split("|"):
        words = stroke.split()
        moved = {word: dice.normal(0, tremor, 2) for word in dict.fromkeys(words)}
        points = np.array([np.array(word.split(","), float) + moved[word] for word in words])
        points += dice.normal(0, 0.3, 2)
        points[:, 1] = np.sign(points[:, 1]) * np.abs(points[:, 1] / 10) ** waist * 10
        curve = spline(points.astype(np.float32)) * (width, 4.8) + 24
        pen = int(dice.choice([2, 2, 3, 3, 4, 5]))
        for again in range(1 + (dice.random() < 0.08)):
            line = ((curve + again * dice.normal(0, 1.5, 2)) * 16).astype(np.int32)
            cv2.polylines(image, [line], False, (255,), pen, cv2.LINE_AA, 4)
    left, top, across, down = cv2.boundingRect(image)
    return image[top : top + down, left : left + across].astype(np.float32) / 255


def smooth_noise(knots: int, dice: Dice) -> Pixels:
    coarse = dice.standard_normal((knots, knots), np.float32)
    return np.asarray(cv2.resize(coarse, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC))


def placed(
    shape: Pixels, height: float, at: tuple[float, float], looseness: float, dice: Dice
) -> Pixels:
    """`shape` on the canvas. Its height, and its place from the middle, are in cells."""
    scale = height * CELL / shape.shape[0]
    if scale < 0.6:
        shape = np.asarray(cv2.GaussianBlur(shape, (0, 0), 0.4 / scale))
    stretch = min(np.exp(dice.normal(0, 0.1 + looseness / 2)), CELL / scale / shape.shape[1])
    if dice.random() < 0.06:
        # A cell that is wider than it is tall, as in a terminal or a table.
        stretch *= dice.uniform(0.5, 0.8)
    turn, slant = dice.normal(0, 0.02 + looseness / 2), dice.normal(-looseness / 2, looseness)
    linear = scale * np.array([[stretch, slant - turn], [turn, 1]])
    shift = CANVAS / 2 + np.array(at) * CELL - linear @ (np.array(shape.shape[::-1]) / 2)
    return np.asarray(cv2.warpAffine(shape, np.column_stack([linear, shift]), (CANVAS, CANVAS)))


def handwriting(digit: int, dice: Dice) -> Pixels:
    if dice.random() < 0.8:
        return written(digit, dice)
    return glyph(any_font(HAND_FONTS, dice), str(digit))


def large_digit(digit: int, kind: int, dice: Dice) -> Pixels:
    if kind == PRINT:
        shape = glyph(any_font(PRINT_FONTS, dice), str(digit))
        at = (dice.normal(0, 0.045), dice.normal(0, 0.055))
        return placed(shape, dice.triangular(0.33, 0.55, 0.88), at, 0, dice)
    at = (dice.normal(0, 0.08), dice.normal(0.01, 0.07))
    ink = placed(handwriting(digit, dice), dice.triangular(0.42, 0.66, 1.0), at, 0.16, dice)
    rows, columns = np.mgrid[:CANVAS, :CANVAS].astype(np.float32)
    wobble = dice.uniform(0.5, 1.7)
    across, down = (axis + wobble * smooth_noise(4, dice) for axis in (columns, rows))
    pressure = np.clip(1 + dice.uniform(0, 0.3) * smooth_noise(7, dice), 0.25, 1.3)
    return np.asarray(cv2.remap(ink, across, down, cv2.INTER_LINEAR) * pressure, np.float32)


def marks(kind: int, beside_a_digit: bool, dice: Dice) -> Pixels:
    """Pencil marks: each in its place on a keypad, in a row, or in the corners."""
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    font = any_font(PRINT_FONTS, dice)
    height = dice.uniform(0.13, 0.27) if kind == PRINT else dice.uniform(0.17, 0.42)
    count = int(dice.choice([1, 2, 2, 2, 3, 3, 4, 5, 7] if kind == PRINT else [1, 1, 2, 2, 3, 4]))
    if count == 1:
        height = min(height, 0.33)
    style, step = dice.random(), dice.uniform(0.26, 0.33)
    start = dice.uniform(-0.33, max(-0.3, 0.4 - count * height * 0.8))
    row = dice.choice([-0.3, -0.3, -0.28, 0.3] if beside_a_digit else [-0.3, -0.3, -0.24, 0, 0.3])
    for nth, digit in enumerate(sorted(dice.permutation(9)[:count] + 1)):
        if style < (0.65 if kind == PRINT else 0.15) and not beside_a_digit:
            x, y = ((digit - 1) % 3 - 1) * step, ((digit - 1) // 3 - 1) * step
        elif style < 0.85:
            x, y = start + nth % 4 * height * 0.8, row + nth // 4 * height * 1.2
        else:
            x, y = (nth % 2 * 2 - 1) * step, (nth // 2 % 2 * 2 - 1) * step
        if kind == PRINT:
            mark = placed(glyph(font, str(digit)), height, (x, y), 0, dice)
        else:
            at = (x + dice.normal(0, 0.03), y + dice.normal(0, 0.03))
            mark = 1.7 * placed(handwriting(digit, dice), height, at, 0.14, dice)
        ink = np.maximum(ink, np.minimum(mark, 1))
    return ink


def something_else(dice: Dice) -> Pixels:
    if dice.random() < 0.7:
        digit, turns = int(dice.integers(1, 10)), int(dice.integers(1, 4))
        # Upside down, these could be digits.
        turns -= turns == 2 and digit in (1, 6, 8, 9)
        return np.rot90(large_digit(digit, int(dice.random() < 0.25), dice), turns).copy()
    letters = list("ACDEFHKLMNPRUVWXYadehkmnw#?+@")
    text = str(dice.choice(letters) if dice.random() < 0.6 else dice.integers(10, 40))
    shape = glyph(any_font(PRINT_FONTS, dice), text)
    return placed(shape, dice.uniform(0.38, 0.7), (0, 0), 0, dice)


def sign_of_a_blank(dice: Dice) -> Pixels:
    """The dot, dash or zero that some grids show in an empty cell."""
    text = str(dice.choice(list("..-0")))
    height = (
        dice.uniform(0.4, 0.7) if text == "0" else dice.uniform(0.05, 0.16 - (text == "-") / 11)
    )
    at = (dice.normal(0, 0.04), dice.normal(0, 0.04 if text == "0" else 0.15))
    return placed(glyph(any_font(PRINT_FONTS, dice), text), height, at, 0, dice)


def ground(is_screen: bool, dice: Dice) -> Pixels:
    """The lines around a cell, its neighbours' colours, and what apps draw behind a digit."""
    image = np.zeros((CANVAS, CANVAS), np.float32)
    slip = 1.5 if dice.random() < 0.7 else 3.5
    strength = dice.uniform(0.05, 1.2) if is_screen else dice.uniform(0.4, 1.4)
    for side in range(4):
        view = np.rot90(image, side)
        edge = (CANVAS - CELL) / 2 + dice.normal(0, slip)
        if dice.random() < (0.3 if is_screen else 0.08):
            view[: max(0, round(edge))] += dice.normal(0, 0.3)
        half = dice.uniform(0.4, 1.4) if dice.random() < 0.65 else dice.uniform(1.4, 3.6)
        distance = np.abs(np.arange(CANVAS)[:, None] - edge - np.linspace(-1, 1, CANVAS) * slip / 4)
        line = np.clip(half + 0.5 - distance, 0, 1) * (dice.random() < 0.93)
        view += line * (strength * dice.uniform(0.6, 1.2) - view)
    middle, colour = (CANVAS // 2, CANVAS // 2), (dice.normal(0.1, 0.25),)
    chance = dice.random() if is_screen else 1
    if chance < 0.12:
        cv2.circle(image, middle, int(dice.integers(20, 28)), colour, int(dice.choice([-1, -1, 3])))
    elif chance < 0.2:
        inset = int(dice.integers(4, 10))
        corners = (inset, inset), (CANVAS - inset, CANVAS - inset)
        cv2.rectangle(image, *corners, (colour[0] * 2,), int(dice.choice([-1, 2, 3])))
    elif chance < 0.25:
        spot = tuple(int(32 + 17 * dice.integers(-1, 2)) for _ in "xy")
        cv2.circle(image, spot, int(dice.integers(4, 10)), (dice.uniform(0.2, 0.7),), -1)
    if not is_screen and dice.random() < 0.1:
        # Smudges.
        image += np.clip(smooth_noise(int(dice.integers(5, 10)), dice) - 1.2, 0, 1) * dice.random()
    if dice.random() < 0.1:
        # A fold, a slip of the pen, or an app's arrow.
        ends = [tuple(int(at) for at in dice.integers(-30, 94, 2)) for _ in "ab"]
        stray = cv2.line(np.zeros_like(image), *ends, (1,), int(dice.integers(1, 4)))
        image += stray * dice.uniform(-0.15, 0.55)
    return image


def photographed(image: Pixels, is_screen: bool, dice: Dice) -> tuple[Pixels, float]:
    """The image as a camera or a screen gives it, and how dark a printed stroke then is."""
    blur = dice.uniform(0.3, 1.0) if is_screen else dice.triangular(0.4, 0.9, 3.0)
    if not is_screen:
        image = image + dice.uniform(0, 0.1) * smooth_noise(2, dice)
        image = image + dice.exponential(0.02) * smooth_noise(int(dice.integers(5, 30)), dice)
        if dice.random() < 0.1:
            image = image + dice.uniform(0.1, 0.5) * np.tanh(smooth_noise(2, dice) * 6) / 2
    blurs = blur * np.exp(dice.normal(0, 0.25, 2))
    image = np.asarray(cv2.GaussianBlur(image, (0, 0), blurs[0], sigmaY=blurs[1]))
    side = int(dice.triangular(16, 44, 64))
    small = cv2.resize(image, (side, side), interpolation=cv2.INTER_AREA)
    dark = min(1.0, 2 / np.hypot(blur, 26 / side))
    noise = dark * dice.exponential(0.004 if is_screen else 0.03)
    small = small + min(noise, 0.12) * dice.standard_normal((side, side), np.float32)
    if dice.random() < 0.3:
        small = small + dice.uniform(0.3, 1.5) * (small - cv2.GaussianBlur(small, (0, 0), 1.3))
    if dice.random() < 0.3:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(35, 90))]
        grey = np.clip(190 - small * 100, 0, 255).astype(np.uint8)
        packed = cv2.imencode(".jpg", grey, quality)[1]
        small = (190 - np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.float32)) / 100
    way = cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(small, (SIDE, SIDE), interpolation=way), np.float32), dark


def normalised(image: Pixels, usual_ink: float) -> Pixels:
    """Ink above zero and near one, unless it is much fainter than the grid's usual ink."""
    middle = np.sort(image[5:27, 5:27], axis=None)
    paper = middle[len(middle) // 2]
    above, below = middle[-10] - paper, paper - middle[9]
    scale = max(above, below, 0.4 * usual_ink) * (-1 if below > 1.5 * above else 1)
    return np.asarray(np.clip((image - paper) / scale, -2, 2), np.float32)


def drawn_cell(dice: Dice) -> tuple[Pixels, int, int]:
    kind = HAND if dice.random() < 0.48 else PRINT
    is_screen = kind == PRINT and dice.random() < 0.5
    label = int(dice.choice(11, p=[0.26] + [0.072] * 9 + [0.092]))
    strength = dice.uniform(0.3, 1.15) if kind == HAND or is_screen else dice.uniform(0.7, 1.15)
    ink = np.zeros((CANVAS, CANVAS), np.float32)
    if label == OTHER:
        ink = something_else(dice)
    elif label != BLANK:
        ink = large_digit(label, kind, dice)
    if label == BLANK and dice.random() < 0.08:
        ink = sign_of_a_blank(dice)
    elif dice.random() < (0.65 if label == BLANK else 0.25 * (kind == HAND)):
        ink = np.maximum(ink, marks(kind, label != BLANK, dice) * dice.uniform(0.4, 1))
    image = ground(is_screen, dice)
    # A selected cell may have light ink on a dark ground.
    is_inverse = is_screen and dice.random() < 0.08
    image = image + ink * (-strength if is_inverse else strength - np.minimum(image, strength / 2))
    if not is_screen and dice.random() < 0.3:
        # The other side of the page shows through, or an erased digit does.
        ghost = large_digit(int(dice.integers(1, 10)), kind, dice)
        if kind == PRINT:
            ghost = np.roll(ghost[:, ::-1], dice.integers(-20, 20, 2), (0, 1))
        image = image + cv2.GaussianBlur(ghost, (0, 0), 1.5) * dice.uniform(0.03, 0.2) * strength
    pixels, dark = photographed(image.astype(np.float32), is_screen, dice)
    pixels = normalised(pixels, dark * dice.uniform(0.7, 1.1))
    return pixels, label, kind if BLANK < label < OTHER else UNKNOWN


def drawn_cells(part: int) -> tuple[NDArray[np.float16], list[int], list[int]]:
    """A thousand cells, which depend on the seed and `part` alone."""
    cv2.setNumThreads(0)
    dice = np.random.default_rng([SEED, part])
    pixels, classes, kinds = zip(*(drawn_cell(dice) for _ in range(1000)), strict=True)
    return np.array(pixels, np.float16), list(classes), list(kinds)


def network(depths: list[int], outputs: int) -> nn.Sequential:
    """Four convolutions and a full layer, each as deep as `depths` says, and then the outputs."""

    def convolution(inputs: int, outputs: int, side: int = 3, stride: int = 1) -> list[nn.Module]:
        layer = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
        return [layer, nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *convolution(1, depths[0], 5, 2),
        *convolution(depths[0], depths[1]),
        nn.MaxPool2d(2),
        *convolution(depths[1], depths[2]),
        *convolution(depths[2], depths[3]),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Dropout(0.15),
        nn.Linear(4 * 4 * depths[3], depths[4]),
        nn.ReLU(),
        nn.Linear(depths[4], outputs),
    )


def real_cells(folder: Path) -> Iterator[Cells]:
    for path in sorted(folder.glob("*.cells")):
        digits, givens = path.with_suffix(".labels").read_text().split("\n")[:2]
        classes = torch.tensor([int(cell) for cell in digits.replace(".", "0")])
        kinds = torch.tensor([HAND if cell == "." else PRINT for cell in givens.ljust(81, "?")])
        kinds[(classes == BLANK) | (not givens)] = UNKNOWN
        pixels = torch.tensor(np.fromfile(path, "<f4")).reshape(81, 1, SIDE, SIDE)
        yield Cells(pixels.half(), classes, kinds)


def jittered(pixels: Tensor, amount: float) -> Tensor:
    count = len(pixels)
    affine = torch.eye(2, 3) + amount * torch.randn(count, 2, 3)
    places = functional.affine_grid(affine, [count, 1, SIDE, SIDE], align_corners=False)
    moved = functional.grid_sample(pixels.float(), places, "bilinear", "border", False)
    return moved * (1 + amount * 2 * torch.randn(count, 1, 1, 1))


def fit(model: nn.Sequential, rate: float, steps: int, loss_at: Callable[[int], Tensor]) -> None:
    """Trains the model, with a rate of learning that rises to `rate` and falls again."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for step in range(steps):
        loss = loss_at(step)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 500 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    model.eval()


def train(drawn: Cells, folder: Path | None, steps: int) -> nn.Sequential:
    # The outputs are the classes, and then whether the digit is handwritten.
    model = network([32, 32, 64, 64, 128], 12).to(memory_format=torch.channels_last)
    real: list[Cells] = []

    def loss_at(step: int) -> Tensor:
        if folder and step == steps // 4:
            # Real cells are few, so they join once the drawn ones have shaped the network.
            grids = list(real_cells(folder))
            print(f"{len(grids)} real grids", flush=True)
            cells = joined(grids)
            # Real handwriting is scarce, and is drawn from more often.
            hand = (cells.kinds != PRINT) & (cells.classes != BLANK)
            real[:] = [cells, Cells(cells.pixels[hand], cells.classes[hand], cells.kinds[hand])]
        parts = [drawn.some(BATCH - 24 * len(real)), *(cells.some(24) for cells in real)]
        for part, amount in zip(parts, [0.025, 0.05, 0.07], strict=False):
            part.pixels = jittered(part.pixels, amount)
        batch = joined(parts)
        with torch.autocast("cpu", torch.bfloat16):
            output = model(batch.pixels.contiguous(memory_format=torch.channels_last))
        output, known = output.float(), batch.kinds != UNKNOWN
        loss = functional.cross_entropy(output[:, :11], batch.classes, label_smoothing=0.002)
        is_hand = batch.kinds[known].float()
        of_the_hand = functional.binary_cross_entropy_with_logits(output[known, 11], is_hand)
        return loss + 0.4 * of_the_hand

    fit(model, 4e-3, steps, loss_at)
    return model


def packed(model: nn.Sequential) -> bytes:
    """For each layer: a scale and then a bias for each output, as floats, and the weights as signed
    bytes, by row, column, input and output. Batch normalisation is folded in."""
    data = b""
    for at, layer in enumerate(model):
        if isinstance(layer, nn.Conv2d):
            layer = nn.utils.fuse_conv_bn_eval(layer, model[at + 1])
        elif not isinstance(layer, nn.Linear):
            continue
        weights = layer.weight.detach()
        if weights.dim() == 2:
            side = 4 if weights.shape[1] > 128 else 1
            weights = weights.reshape(len(weights), -1, side, side)
        scales = weights.abs().amax((1, 2, 3)) / 127
        data += struct.pack(f"<{2 * len(scales)}f", *scales.tolist(), *layer.bias.tolist())
        data += (weights.permute(2, 3, 1, 0) / scales).round().to(torch.int8).numpy().tobytes()
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=Path, help="a folder of real, labelled cells")
    parser.add_argument("--thousands", type=int, default=450, help="how many cells to draw")
    parser.add_argument("--steps", type=int, default=14000)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "../assets/digits.bin")
    options = parser.parse_args()
    with multiprocessing.Pool() as pool:
        parts = pool.map(drawn_cells, range(options.thousands))
    drawn = joined(
        [Cells(torch.tensor(p)[:, None], torch.tensor(c), torch.tensor(k)) for p, c, k in parts]
    )
    torch.manual_seed(SEED)
    options.out.write_bytes(packed(train(drawn, options.cells, options.steps)))


if __name__ == "__main__":
    main()
