# A symmetric maze in three inks, with a layer for each pen of a plotter.
version: 2
title: Maze
seed: {soup: {size: 12x12, symmetry: D8, seed: 5}}
rule: Mazectric
time: {generation: 70}
canvas: {size: 30x30cm, margin: 25mm}
style: {pens: ["#e0452b", "#d99a1c", "#17407a"], span: 54, curve: linear, shape: blob, gap: 0.3, pen_width: 0.6mm, background: "#fbf6ea"}
outputs: [plotter-maze.svg, plotter-maze.pdf]
