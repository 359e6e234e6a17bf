# Three crystals grow into one another, and each carved band is a span of generations.
version: 2
title: Geode
seed:
  - {soup: {size: 14x14, density: 0.5, seed: 3}, at: [-45, -80]}
  - {soup: {size: 14x14, density: 0.5, seed: 5}, at: [25, -10]}
  - {soup: {size: 14x14, density: 0.5, seed: 8}, at: [-30, 60]}
rule: Coagulations
time: {generation: 290}
canvas: {size: A3, dpi: 150, margin: 20mm}
style: {color_by: born, shape: contour, palette: agate, smooth: 2.5, steps: 9, repeat: 2, relief: 0.6}
outputs: [geode.png]
