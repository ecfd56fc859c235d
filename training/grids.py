"""Draws grids of every kind, each in its own style, as a page, a screen or a camera gives them.

`train_cages.py` learns from these, and `measure_kinds.py` has the reader read them.
"""

import colorsys
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from train import Dice

Colour = tuple[int, ...]
Rgb = NDArray[np.uint8]
# A place on the grid, in cells from its top left corner.
Place = tuple[float, float]

# The pixels to a cell while drawing. The picture is then shrunk, which smooths its edges.
FINE = 144
# The paper around the grid, in cells.
MARGIN = 0.5


@dataclass
class Puzzle:
    size: int
    # For each cell in reading order: its digit or 0, and the number of its box or region.
    givens: list[int]
    regions: list[int]
    variants: list[str] = field(default_factory=list)
    # The cells of each cage, in reading order, and its sum.
    cages: list[tuple[list[int], int]] = field(default_factory=list)
    # Pencil marks, by cell.
    marks: dict[int, list[int]] = field(default_factory=dict)


@dataclass
class Style:
    """Lengths are in cells."""

    font: str
    digit_height: float
    paper: Colour
    ink: Colour
    thin: float
    thin_colour: Colour
    heavy: float
    # Whether a jigsaw's regions, and a killer's cages, have lines, colours or both.
    region_look: str
    cage_look: str
    # Whether diagonals are solid, dashed or shaded, and windows shaded or outlined.
    diagonal_look: str
    window_look: str
    tint: Colour
    palette: list[Colour]
    line: float
    line_colour: Colour
    dash: float
    gap: float
    inset: float
    sum_height: float
    sum_place: Place
    sum_colour: Colour


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + share * (b - a)) for a, b in zip(one, other, strict=True))


def any_style(font: str, dice: Dice) -> Style:
    def hue(turn: float, lightness: float) -> Colour:
        return tuple(round(255 * part) for part in colorsys.hls_to_rgb(turn % 1, lightness, 0.8))

    is_dark = dice.random() < 0.12
    paper = tuple(dice.integers(*((15, 45) if is_dark else (242, 256)), 3).tolist())
    ink = tuple(dice.integers(*((200, 250) if is_dark else (0, 45)), 3).tolist())
    coloured = hue(dice.random(), 0.7 if is_dark else 0.35)
    thin, inset = dice.uniform(0.01, 0.028), dice.uniform(0.06, 0.14)
    first_hue, strength = dice.random(), dice.uniform(0.2, 0.45)
    dash = dice.triangular(0.02, 0.07, 0.18)
    indent = dice.uniform(max(0.045, inset - 0.04), inset + 0.06)
    return Style(
        font=font,
        digit_height=dice.uniform(0.42, 0.62),
        paper=paper,
        ink=ink,
        thin=thin,
        thin_colour=mixed(ink, paper, dice.choice([0, dice.uniform(0, 0.7)])),
        heavy=dice.uniform(max(0.04, 2.2 * thin), 0.085),
        region_look=str(dice.choice(["lines", "lines", "colours", "both"])),
        cage_look=str(dice.choice(["lines"] * 8 + ["colours", "both"])),
        diagonal_look=str(dice.choice(["solid", "dashed", "shaded"])),
        window_look=str(dice.choice(["shaded", "shaded", "both"])),
        tint=mixed(paper, coloured if dice.random() < 0.5 else ink, dice.uniform(0.09, 0.28)),
        palette=[mixed(paper, hue(first_hue + 4 * nth / 9, 0.5), strength) for nth in range(9)],
        line=dice.uniform(0.01, 0.028),
        line_colour=mixed(coloured if dice.random() < 0.25 else ink, paper, dice.uniform(0, 0.5)),
        dash=dash,
        gap=0 if dice.random() < 0.1 else max(0.025, dash * dice.uniform(0.4, 1.2)),
        inset=inset,
        sum_height=dice.triangular(0.12, 0.17, 0.25),
        sum_place=(indent, indent + dice.uniform(-0.015, 0.02)),
        sum_colour=mixed(coloured if dice.random() < 0.15 else ink, paper, dice.uniform(0, 0.3)),
    )


@cache
def font_for(path: str, height: int) -> ImageFont.FreeTypeFont:
    """The font at the size at which an 8 is so many pixels tall."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8")
    return ImageFont.truetype(path, round(100 * height / (bottom - top)))


class Page:
    def __init__(self, puzzle: Puzzle, style: Style) -> None:
        self.puzzle, self.style, self.size = puzzle, style, puzzle.size
        side = round((puzzle.size + 2 * MARGIN) * FINE)
        self.image = Image.new("RGB", (side, side), style.paper)
        self.pen = ImageDraw.Draw(self.image)
        self.grounds = [style.paper] * puzzle.size**2

    def pixel(self, x: float, y: float) -> Place:
        return (x + MARGIN) * FINE, (y + MARGIN) * FINE

    def stroke(
        self, start: Place, end: Place, width: float, colour: Colour, gap: float = 0
    ) -> None:
        one, other = np.array(self.pixel(*start)), np.array(self.pixel(*end))
        length = float(np.linalg.norm(other - one))
        step, dash = (other - one) / length, self.style.dash * FINE if gap else length
        for at in np.arange(0, length, dash + gap * FINE):
            ends = [tuple(one + step * min(along, length)) for along in (at, at + dash - 1)]
            self.pen.line(ends, colour, max(1, round(width * FINE)))

    def outline(
        self, cells: set[int], inset: float, width: float, colour: Colour, gap: float
    ) -> None:
        def holds(x: int, y: int) -> bool:
            return 0 <= x < self.size and 0 <= y < self.size and y * self.size + x in cells

        for y, x in (divmod(cell, self.size) for cell in cells):
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                ends = []
                for ax, ay in ((dy, dx), (-dy, -dx)):
                    # The line stops short at an outer corner, and runs on to an inner one.
                    reach = 0.5 - inset + width / 2
                    if holds(x + ax, y + ay):
                        reach = 0.5 + inset * holds(x + ax + dx, y + ay + dy)
                    out = 0.5 - inset
                    ends.append((x + 0.5 + dx * out + ax * reach, y + 0.5 + dy * out + ay * reach))
                if not holds(x + dx, y + dy):
                    self.stroke(min(ends), max(ends), width, colour, gap)

    def fill(self, cells: set[int], colour: Colour) -> None:
        for cell in cells:
            y, x = divmod(cell, self.size)
            self.pen.rectangle([self.pixel(x, y), self.pixel(x + 1, y + 1)], colour)
            self.grounds[cell] = colour

    def fill_each(self, groups: list[set[int]]) -> None:
        """Neighbours get different colours."""
        for nth, cells in enumerate(groups):
            near = {cell + step for cell in cells for step in (-1, 1, -self.size, self.size)}
            taken = [self.grounds[cell] for cell in near if 0 <= cell < self.size**2]
            colours = self.style.palette[nth % 9 :] + self.style.palette
            self.fill(cells, next((one for one in colours if one not in taken), colours[0]))

    def write(
        self, text: str, cell: int, place: Place, height: float, is_sum: bool = False
    ) -> None:
        """A sum begins at `place`, on a patch of its cell's ground. A digit is centred there."""
        y, x = divmod(cell, self.size)
        font = font_for(self.style.font, round(height * FINE))
        left, top, right, bottom = font.getbbox(text)
        across, down = self.pixel(x + place[0], y + place[1])
        if is_sum:
            patch = (across - 2, down - 2, across + right - left + 3, down + bottom - top + 3)
            self.pen.rectangle(patch, self.grounds[cell])
        else:
            across, down = across - (right - left) / 2, down - (bottom - top) / 2
        colour = self.style.sum_colour if height < 0.3 else self.style.ink
        self.pen.text((across - left, down - top), text, colour, font)


def drawn(puzzle: Puzzle, style: Style, cell_pixels: float) -> Rgb:
    page, size, variants = Page(puzzle, style), puzzle.size, puzzle.variants
    cells = range(size**2)
    regions = [{cell for cell in cells if puzzle.regions[cell] == own} for own in {*puzzle.regions}]
    region_look = style.region_look if variants == ["jigsaw"] else "lines"
    cage_look = style.cage_look if variants == ["killer"] else "lines"
    diagonal_look = "solid" if "windoku" in variants else style.diagonal_look
    windows = {cell for cell in cells if cell // 9 % 4 and cell % 9 % 4}
    if region_look != "lines":
        page.fill_each(regions)
    if cage_look != "lines":
        page.fill_each([set(cage) for cage, _ in puzzle.cages])
    if "windoku" in variants:
        page.fill(windows, style.tint)
    if "diagonal" in variants and diagonal_look == "shaded":
        page.fill(
            {row * size + at for row in range(size) for at in (row, size - 1 - row)}, style.tint
        )
    elif "diagonal" in variants:
        gap = style.gap * (diagonal_look == "dashed")
        page.stroke((0, 0), (size, size), style.line, style.line_colour, gap)
        page.stroke((0, size), (size, 0), style.line, style.line_colour, gap)
    for at in range(size):
        page.stroke((at, 0), (at, size), style.thin, style.thin_colour)
        page.stroke((0, at), (size, at), style.thin, style.thin_colour)
    for region in [set(cells)] if region_look == "colours" else regions:
        page.outline(region, 0, style.heavy, style.ink, 0)
    if "windoku" in variants and style.window_look == "both":
        page.outline(windows, 0, 0.6 * style.heavy, style.line_colour, 0)
    for cage, total in puzzle.cages:
        if cage_look != "colours":
            page.outline(set(cage), style.inset, style.line, style.line_colour, style.gap)
        if total:
            page.write(str(total), cage[0], style.sum_place, style.sum_height, is_sum=True)
    # Beside a sum, a killer's digits are smaller and lower.
    height, middle = (0.44, 0.56) if puzzle.cages else (style.digit_height, 0.5)
    for cell, digit in enumerate(puzzle.givens):
        if digit:
            page.write(str(digit), cell, (0.5, middle), min(height, style.digit_height))
    for cell, digits in puzzle.marks.items():
        for row, column in (divmod(digit - 1, 3) for digit in digits):
            place = (0.3 + 0.2 * column, 0.43 + 0.18 * row)
            page.write(str(3 * row + column + 1), cell, place, 0.13)
    side = round((size + 2 * MARGIN) * cell_pixels)
    small = cv2.resize(np.asarray(page.image), (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.uint8)


def dulled(picture: Rgb, dice: Dice) -> Rgb:
    """With a camera's shadow, blur, grain and compression."""
    down, across = np.mgrid[: picture.shape[0], : picture.shape[1]] / len(picture) - 0.5
    light = 0.68 + 0.25 * np.tanh(20 * (across + down + dice.uniform(-0.3, 0.3)))
    image = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), dice.uniform(0.4, 1.0))
    image = image * (light + 0.04 * dice.random(light.shape))[..., None]
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(60, 90))]
    packed = cv2.imencode(".jpg", image.astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)


def photographed(picture: Rgb, dice: Dice) -> Rgb:
    """The page leans away and curves as in the camera of `tests/all/support/`, and is tilted."""
    cell, side = len(picture) / 10, round(1.4 * len(picture))
    y, x = (np.mgrid[:side, :side] - side / 2) / cell
    tilt = np.radians(dice.uniform(-12, 12))
    x, y = x * np.cos(tilt) + y * np.sin(tilt), y * np.cos(tilt) - x * np.sin(tilt)
    depth = 1 + 0.02 * y
    places = [
        ((at + 5) * cell).astype(np.float32) for at in (x / depth, y / depth + np.sin(0.6 * x) / 4)
    ]
    page = cv2.remap(picture, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return dulled(np.asarray(page, np.uint8), dice)
