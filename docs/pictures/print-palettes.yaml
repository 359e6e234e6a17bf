version: 2
seed: {soup: {size: 230x6, density: 0.55, seed: 3}, at: [-115, 68]}
rule: Coral
world: {size: 234x150, edges: dead}
time: {generation: 1750}
canvas: {size: 240x160, margin: 10px}
style: {color_by: born, shape: contour, smooth: 2.5, steps: 16, relief: 0.25}
vary:
  style.palette: [woodblock, canyon, atlas, verdigris, madder, agate, lacquer, cyanotype, nacre]
outputs: "palette-{style.palette}.png"
