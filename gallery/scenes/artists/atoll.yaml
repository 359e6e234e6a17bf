# A chart of a sea that never was, cut from sheets of card: the longer a place lived, the higher it lies.
version: 2
title: Atoll
seed: {soup: {size: 140x208, density: 0.5, seed: 12}}
rule: Day & Night
world: {size: 140x208}
time: {generation: 260}
canvas: {size: A3, dpi: 150, margin: 20mm}
style: {color_by: heat, shape: contour, palette: atlas, smooth: 2.5, steps: 11, relief: 0.7}
outputs: [atoll.png]
