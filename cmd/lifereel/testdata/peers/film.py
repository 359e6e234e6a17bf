"""Films Life on a torus with numpy and Pillow: film.py SEED.cells OUTPUT BACKGROUND COLOUR_OF_EACH_AGE..."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

GENERATIONS = 300
PIXELS_PER_CELL = 8


def read_cells(path: str) -> np.ndarray:
    lines = [line for line in Path(path).read_text().splitlines() if not line.startswith("!")]
    width = max(map(len, lines))
    return np.array([[mark == "O" for mark in line.ljust(width)] for line in lines], dtype=np.uint8)


def older(age: np.ndarray, oldest: int) -> np.ndarray:
    """Returns the ages of the next generation, in which 0 is dead."""
    alive = (age > 0).astype(np.uint8)
    in_column = alive + np.roll(alive, 1, 0) + np.roll(alive, -1, 0)
    in_block = in_column + np.roll(in_column, 1, 1) + np.roll(in_column, -1, 1)
    lives = (in_block == 3) | (in_block == 4) & (age > 0)
    return np.minimum(age + 1, oldest) * lives


def film(age: np.ndarray, colours: list[str]) -> Iterator[Image.Image]:
    palette = [channel for colour in colours for channel in ImageColor.getrgb(colour)]
    size = (age.shape[1] * PIXELS_PER_CELL, age.shape[0] * PIXELS_PER_CELL)
    for _ in range(GENERATIONS):
        small = Image.fromarray(age)
        small.putpalette(palette)
        yield small.resize(size, Image.Resampling.NEAREST)
        age = older(age, len(colours) - 1)


def main(seed: str, output: str, *colours: str) -> None:
    pictures = film(read_cells(seed), list(colours))
    if output.endswith(".png"):
        for generation, picture in enumerate(pictures):
            picture.save(output % generation)
        return
    first = next(pictures)
    first.save(output, save_all=True, append_images=pictures, loop=0, duration=40, optimize=False)


main(*sys.argv[1:])
