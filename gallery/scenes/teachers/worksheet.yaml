# Three different exercises for A4 paper, each with its answer key.
version: 2
title: What comes next?
seed: {soup: {size: 4x4, density: 0.45, lasts: 6}}
camera: {region: [-6, -6, 12, 12]}
canvas: {size: A4, margin: 15mm}
style: {palette: [black], background: white, trail: 0, grid: true, shape: circle, gap: 0.25}
sheet: {generations: 0..3, columns: 2}
overlays: [{text: "Generation {generation}"}, {axes: true}]
vary: {seed.soup.seed: 1..3} # one for each pupil
outputs:
  - {file: "worksheet-{seed.soup.seed}.pdf", set: {sheet.blank: 1..3}}
  - "worksheet-{seed.soup.seed}-key.pdf"
