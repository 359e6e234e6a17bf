# One live cell and one rule, under the Moore, von Neumann and hexagonal neighbourhoods.
version: 2
title: Born with exactly one neighbour
seed: {cells: "o!", at: [0, 0]}
canvas: {size: 1500x1500}
camera: {region: [-4, -4, 9, 9]}
style: {palette: lecture, span: 3, curve: linear, grid: true}
sheet: {generations: [0, 1, 3]}
overlays: [{neighbors: true}, {text: "Generation {generation}", place: below}]
panels:
  - {title: "Moore: 8", rule: B1/S012345678}
  - {title: "Von Neumann: 4", rule: B1/S01234V}
  - {title: "Hexagonal: 6", rule: B1/S0123456H}
outputs: [neighbourhoods.png, neighbourhoods.pdf]
