"""Sets a starter recipe as a cookbook page or a card, and photographs it badly."""

import io
import random
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from recipes.starter import StarterRecipe

LAYOUTS = ("one column", "beside the method", "two lists", "amounts apart", "flowing columns", "card")
# Regular and bold. Debian has them in fonts-liberation and fonts-dejavu.
FONTS = (
    ("LiberationSerif-Regular", "LiberationSerif-Bold"),
    ("LiberationSans-Regular", "LiberationSans-Bold"),
    ("DejaVuSerifCondensed", "DejaVuSerifCondensed-Bold"),
    ("DejaVuSans", "DejaVuSans-Bold"),
    ("LiberationSerif-Italic", "LiberationSerif-BoldItalic"),
    ("LiberationSansNarrow-Regular", "LiberationSansNarrow-Bold"),
    ("LiberationMono-Regular", "LiberationMono-Bold"),
)
GLYPHS = {"1/2": "½", "1/4": "¼", "3/4": "¾", "1/8": "⅛"}
AMOUNT = re.compile(r"([\d/½¼¾⅛. ]+?(?: ?(?:g|kg|ml|tsp|tbsp|cups?))?) (?![\d/])(.*)")
MARGIN, GUTTER = 130, 70


@dataclass(frozen=True)
class Sample:
    layout: str
    font: str
    title: str
    lines: list[str]  # As they are printed.
    steps: list[str]
    jpeg: bytes


@dataclass(frozen=True)
class Row:
    """Pieces of text at their distances from the column's edge, and the room that the row takes."""

    pieces: list[tuple[float, str]]
    font: ImageFont.FreeTypeFont
    height: float


class Typesetter:
    def __init__(self, fonts: tuple[str, str], chance: random.Random) -> None:
        self.size = chance.randint(25, 31)
        self.body = ImageFont.truetype(f"{fonts[0]}.ttf", self.size)
        self.bold = ImageFont.truetype(f"{fonts[1]}.ttf", self.size + 2)
        self.large = ImageFont.truetype(f"{fonts[1]}.ttf", round(self.size * chance.uniform(1.5, 2.1)))
        self.small = ImageFont.truetype(f"{fonts[0]}.ttf", round(self.size * 0.8))
        self.leading = chance.uniform(1.25, 1.55)
        self.has_headings = chance.random() < 0.65
        self.bullet = chance.choice(["", "", "", "•"])
        self.hang = chance.choice([0, self.size])
        self.number = chance.choice(["{}.", "{}.", "{}", ""])

    def paragraph(
        self, text: str, width: float, *, font: Any = None, mark: str = "", hang: float = 0
    ) -> list[Row]:
        font = font or self.body
        rows = [""]
        for word in text.split():
            indent = hang if mark or len(rows) > 1 else 0
            if rows[-1] and font.getlength(f"{rows[-1]} {word}") > width - indent:
                rows.append("")
            rows[-1] = f"{rows[-1]} {word}".strip()
        first = [(0.0, mark), (hang, rows[0])] if mark else [(0.0, rows[0])]
        pieces = [first, *([(hang, row)] for row in rows[1:])]
        return [Row(each, font, font.size * self.leading) for each in pieces]

    def space(self, lines: float) -> list[Row]:
        return [Row([], self.body, lines * self.size)]

    def heading(self, text: str) -> list[Row]:
        return [Row([(0, text)], self.bold, self.size * 1.8)] if self.has_headings else []

    def ingredients(self, lines: list[str], width: float) -> list[Row]:
        hang = self.size if self.bullet else self.hang
        return [row for line in lines for row in self.paragraph(line, width, mark=self.bullet, hang=hang)]

    def table(self, lines: list[str], width: float) -> list[Row]:
        matches = [AMOUNT.fullmatch(line) for line in lines]
        parts = [(m[1], m[2]) if m else (" ", line) for m, line in zip(matches, lines, strict=True)]
        hang = max(self.body.getlength(amount) for amount, _ in parts) + 1.3 * self.size
        return [row for amount, name in parts for row in self.paragraph(name, width, mark=amount, hang=hang)]

    def method(self, steps: list[str], width: float) -> list[Row]:
        rows = self.heading("Method")
        for number, step in enumerate(steps, 1):
            mark = self.number.format(number)
            rows += self.paragraph(step, width, mark=mark, hang=1.5 * self.size if mark else 0)
            rows += self.space(0.6)
        return rows


def sample_of(recipe: StarterRecipe, number: int, chance: random.Random) -> Sample:
    layout, fonts = LAYOUTS[number % len(LAYOUTS)], FONTS[number % len(FONTS)]
    lines = list(recipe.ingredients)
    if chance.random() < 0.6:
        lines = [re.sub(r"(?:(?<=\d) )?\b(1/[248]|3/4)\b", lambda m: GLYPHS[m[1]], line) for line in lines]
    if chance.random() < 0.4:
        lines = [re.sub(r"(?<=\d) (g|kg|ml)\b", r"\1", line) for line in lines]
    page = _page(recipe, lines, layout, Typesetter(fonts, chance), chance)
    return Sample(
        layout, fonts[0], recipe.title, lines, list(recipe.instructions), photographed(page, chance)
    )


def _page(
    recipe: StarterRecipe, lines: list[str], layout: str, setter: Typesetter, chance: random.Random
) -> Image.Image:
    is_card = layout == "card"
    width = 1500 if is_card else 1240
    top = setter.paragraph(recipe.title, width, font=setter.large) + setter.space(0.4)
    if not is_card:
        top += setter.paragraph(recipe.description, width) + setter.space(0.6)
    top += setter.paragraph(f"Serves {recipe.servings}", width) + setter.space(1)
    bands = [[(0.0, top)], *_body(layout, lines, list(recipe.instructions), setter, width)]
    heights = [max(sum(row.height for row in rows) for _, rows in band) for band in bands]
    height = round(max(sum(heights) + 2 * MARGIN + 80, 1000 if is_card else 2000))
    paper = (chance.randint(240, 255), chance.randint(232, 250), chance.randint(212, 240))
    page = Image.new("RGB", (width + 2 * MARGIN, height), paper)
    pen = ImageDraw.Draw(page)
    for at, band in enumerate(bands):
        for left, rows in band:
            y = MARGIN + 30 + sum(heights[:at])
            for row in rows:
                for x, text in row.pieces:
                    pen.text((MARGIN + left + x, y), text, font=row.font, fill=(35, 32, 30))
                if is_card and row.pieces:
                    rule = y + row.font.size * 1.15
                    pen.line((MARGIN + left, rule, MARGIN + width, rule), fill=(170, 195, 220))
                y += row.height
    if not is_card:
        chapter = chance.choice(
            ["WEEKNIGHT SUPPERS", "Fish and Shellfish", "The Family Table", "EGGS & CHEESE"]
        )
        folio = str(chance.randint(8, 260))
        pen.text((MARGIN, 55), chapter, font=setter.small, fill=(90, 90, 90))
        place = chance.choice(
            [(MARGIN + width - 40, 55), (MARGIN + width / 2, height - 90), (MARGIN, height - 90)]
        )
        pen.text(place, folio, font=setter.small, fill=(90, 90, 90))
    return page


def _body(
    layout: str, lines: list[str], steps: list[str], setter: Typesetter, width: float
) -> list[list[tuple[float, list[Row]]]]:
    """Bands from the top down, each of columns with their distances from the margin."""
    heading, gap, half = setter.heading("Ingredients"), setter.space(1.2), (width - GUTTER) / 2
    if layout == "one column":
        return [[(0, heading + setter.ingredients(lines, width) + gap + setter.method(steps, width))]]
    if layout == "amounts apart":
        return [[(0, heading + setter.table(lines, width * 0.6) + gap + setter.method(steps, width))]]
    if layout == "two lists":
        middle = (len(lines) + 1) // 2
        lists = [setter.ingredients(part, half) for part in (lines[:middle], lines[middle:])]
        return [
            [(0, heading)],
            [(0, lists[0]), (half + GUTTER, lists[1])],
            [(0, gap + setter.method(steps, width))],
        ]
    if layout == "flowing columns":
        rows = heading + setter.ingredients(lines, half) + gap + setter.method(steps, half)
        middle = (len(rows) + 1) // 2
        return [[(0, rows[:middle]), (half + GUTTER, rows[middle:])]]
    narrow = width * (0.4 if layout == "card" else 0.32)
    method = setter.method(steps, width - narrow - GUTTER)
    return [[(0, heading + setter.ingredients(lines, narrow)), (narrow + GUTTER, method)]]


def photographed(page: Image.Image, chance: random.Random) -> bytes:
    """Turned by up to 5°, seen from one side, blurred, unevenly lit, noisy and hard compressed."""
    table = (chance.randint(60, 150), chance.randint(50, 110), chance.randint(40, 80))
    page = page.rotate(chance.uniform(-5, 5), Image.Resampling.BILINEAR, expand=True, fillcolor=table)
    wide, high = page.size
    corners = [(0, 0), (0, high), (wide, high), (wide, 0)]
    moved = [each + chance.uniform(-0.02, 0.02) * wide for corner in corners for each in corner]
    page = page.transform(page.size, Image.Transform.QUAD, moved, Image.Resampling.BILINEAR, fillcolor=table)
    page = page.filter(ImageFilter.GaussianBlur(chance.uniform(0.7, 1.6)))
    shade = Image.frombytes("L", (3, 3), bytes(chance.randint(140, 255) for _ in range(9)))
    light = np.asarray(shade.resize(page.size, Image.Resampling.BICUBIC), dtype=np.float32) / 255
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(light.shape, dtype=np.float32)
    pixels = np.asarray(page) * light[..., None] + noise[..., None] * chance.uniform(3, 8)
    photo = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    photo.save(file := io.BytesIO(), "JPEG", quality=chance.randint(45, 75))
    return file.getvalue()
