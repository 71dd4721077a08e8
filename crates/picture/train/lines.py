"""Draws lines of made-up ciphertext, as a picture would show them."""

import random
import string
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

Pixels: TypeAlias = NDArray[np.float32]

# These three are also in src/print/.
NO_LETTER = "¤"
CHARACTERS = " " + string.ascii_letters + string.digits + ".,'\"-/:;!?()=+#*{}_" + NO_LETTER
HEIGHT, SPREAD = 24, 3.9

WIDTH = 256
SIZE, BASELINE, ROWS = 32, 52, 88
# Other ways to print a character.
LOOKS = {"'": "'\u2019", '"': '"\u201c\u201d', ".": "...\u00b7\u2022", "-": "---\u2013\u2014"}


@dataclass
class Glyph:
    pixels: NDArray[np.uint8]
    advance: float


class Face:
    def __init__(self, path: Path, is_latin: bool) -> None:
        self.font, self.is_latin = ImageFont.truetype(path, SIZE), is_latin
        self.known = {chr(code) for code in TTFont(path).getBestCmap()}
        self.others = sorted(mark for mark in self.known if ord(mark) > 0x530 and mark.isprintable())
        self.glyphs: dict[str, Glyph] = {}

    def glyph(self, mark: str) -> Glyph:
        if mark not in self.glyphs:
            image = Image.new("L", (3 * SIZE, ROWS))
            ImageDraw.Draw(image).text((SIZE // 2, BASELINE), mark, 255, self.font, anchor="ls")
            self.glyphs[mark] = Glyph(np.asarray(image), self.font.getlength(mark))
        return self.glyphs[mark]


def text() -> str:
    """No language, since a ciphertext has none."""
    upper, lower, digits = string.ascii_uppercase, string.ascii_lowercase, string.digits
    kinds = [upper, lower, "title", digits, upper + lower + digits + "+/=#*{}_()", ".-", "01/"]
    [marks] = random.choices(kinds, [46, 12, 20, 7, 8, 5, 2])
    length = random.choice([0, 0, 0, 0, 0, 0, 5, 5, 99])

    def word() -> str:
        size = random.randint(1, 4) if marks == ".-" else length or random.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 9])
        letters = "".join(random.choices(lower if marks == "title" else marks, k=size))
        if marks == ".-":
            return letters + random.choice(["", "", "", "/", " /"])
        letters = letters.capitalize() if marks == "title" and random.random() < 0.4 else letters
        if random.random() < 0.14:
            letters += random.choice([*"....,,,,:;!?\"'", "'" + letters[0], "-" + letters[-1]])
        return letters

    return " ".join(word() for _ in range(30))


def spread(ink: Pixels) -> tuple[float, float]:
    """The middle of a line's ink, and how far it lies from that."""
    rows, heights = ink.sum(1) + 1e-6, np.arange(len(ink))
    middle = float(np.average(heights, weights=rows))
    return middle + 0.5, float(np.average((heights - middle) ** 2, weights=rows)) ** 0.5


def line(face: Face) -> tuple[Pixels, str]:
    sheet, x, placed = np.zeros((ROWS, 900), np.uint8), 0.0, []
    tracking = random.choice([0, 0, 0, random.uniform(-1.5, 1), random.uniform(-1, 5)])
    space = max(face.glyph(" ").advance, 0.24 * SIZE) * random.uniform(0.9, 1.5) + max(tracking, 0)
    wobble, marks = random.choice([0, 0, 0, 1]), text()
    looks = {mark: random.choice([it for it in ways if it in face.known] or [mark]) for mark, ways in LOOKS.items()}
    if set(marks) - set(".-/ "):
        looks["."] = "."
    for mark in marks:
        if x > sheet.shape[1] - 3 * SIZE:
            break
        if mark != " " and face.is_latin and mark not in face.known:
            continue
        if mark != " ":
            glyph = face.glyph(looks.get(mark, mark) if face.is_latin else random.choice(face.others))
            place = sheet[:, round(x) : round(x) + 3 * SIZE]
            np.maximum(
                place, np.roll(glyph.pixels, random.randint(-wobble, wobble), 0) if wobble else glyph.pixels, place
            )
        x += space + tracking if mark == " " else max(glyph.advance + tracking, 3)
        placed.append((mark if face.is_latin or mark == " " else NO_LETTER, x + SIZE // 2))
    middle, own = spread(sheet.astype(np.float32))
    scale = SPREAD / max(own, SIZE * random.uniform(0.08, 0.16)) * random.uniform(0.85, 1.17)
    across = scale * random.uniform(0.8, 1.25)
    left = SIZE // 2 - random.uniform(2, 12) / across
    kept = [(mark, end) for mark, end in placed if (end - left) * across < WIDTH - 5]
    sheet[:, round(kept[-1][1]) + 1 if kept else 0 :] = 0
    if random.random() < 0.6:
        pitch = round(max(own, 5) * random.uniform(4.2, 6.5))
        above, below = (np.roll(sheet, random.randrange(200), 1) for _ in range(2))
        sheet[:-pitch], sheet[pitch:] = (
            np.maximum(sheet[:-pitch], above[pitch:]),
            np.maximum(sheet[pitch:], below[:-pitch]),
        )
    return worn(sheet, left, middle, (across, scale)), " ".join("".join(mark for mark, _ in kept).split())


def worn(sheet: NDArray[np.uint8], left: float, middle: float, scales: tuple[float, float]) -> Pixels:
    """The line at the reader's size, after it has been slanted, thickened, shrunk, blurred and soiled."""
    slant, slope = random.choice([0, 0, random.uniform(-0.1, 0.3)]), random.gauss(0, 0.004)
    across, down, top = 0.5 / scales[0], 0.5 / scales[1], middle + (random.gauss(0, 0.8) - HEIGHT / 2) / scales[1]
    matrix = (across, slant * down, left - slant * down * HEIGHT, slope * across, down, top - slope * across * WIDTH)
    image = Image.fromarray(sheet).transform(
        (2 * WIDTH, 2 * HEIGHT), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
    )
    if random.random() < 0.3:
        level = random.uniform(25, 110)
        image = image.filter(ImageFilter.BoxBlur(1)).point(
            lambda value: min(max((value - level / 3) * 255 / level, 0), 255)
        )
    shrink = random.choice([1, random.uniform(0.5, 1), random.uniform(0.55, 0.85)])
    image = image.resize((round(WIDTH * shrink), round(HEIGHT * shrink)), Image.Resampling.HAMMING)
    ink = np.asarray(image.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR), np.float32)
    ink = (ink / max(float(np.quantile(ink[::2, ::2], 0.98)), 60)) ** random.uniform(0.7, 1.3) * random.uniform(
        0.75, 1.15
    )
    stains = Image.fromarray(np.random.rand(3, 12).astype(np.float32)).resize(
        (WIDTH, HEIGHT), Image.Resampling.BILINEAR
    )
    noise = np.random.randn(HEIGHT, WIDTH) * random.choice([0, 0.02, 0.06]) + np.asarray(stains) * random.choice(
        [0, 0.1, 0.25]
    )
    return np.clip(ink + noise, 0, 1.2).astype(np.float32)
