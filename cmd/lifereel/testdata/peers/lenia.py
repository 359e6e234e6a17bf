"""Prints the mass of some orbia on a torus, with numpy's FFT: lenia.py SEED.rle SIDE STEPS"""

import re
import sys
from pathlib import Path

import numpy as np

RADIUS, STEPS_PER_UNIT, MEAN, SPREAD = 13, 10, 0.15, 0.015


def read_values(path: str, side: int) -> np.ndarray:
    """Reads an RLE whose 255 states are shares of 1."""
    body = "".join(line for line in Path(path).read_text().splitlines() if not line.startswith(("#", "x ")))
    world = np.zeros((side, side))
    x = y = 0
    for digits, prefix, mark in re.findall(r"(\d*)([p-y]?)([A-X.$])", body):
        count = int(digits or 1)
        if mark == "$":
            x, y = 0, y + count
            continue
        if mark != ".":
            twenty_fours = ord(prefix) - ord("o") if prefix else 0
            world[y, x : x + count] = (24 * twenty_fours + ord(mark) - ord("@")) / 255
        x += count
    return world


def ring_spectrum(side: int) -> np.ndarray:
    offsets = np.fft.fftfreq(side, 1 / side) / RADIUS
    distance = np.minimum(np.hypot(offsets[:, None], offsets), 1)
    ring = (4 * distance * (1 - distance)) ** 4
    return np.fft.rfft2(ring / ring.sum())


def main(seed: str, side: str, steps: str) -> None:
    world = read_values(seed, int(side))
    ring = ring_spectrum(int(side))
    for _ in range(int(steps)):
        nearby = np.fft.irfft2(np.fft.rfft2(world) * ring)
        fit = np.maximum(1 - np.square((nearby - MEAN) / (3 * SPREAD)), 0)
        growth = 2 * np.square(np.square(fit)) - 1
        world = np.clip(world + growth / STEPS_PER_UNIT, 0, 1)
    print(world.sum())


main(*sys.argv[1:])
