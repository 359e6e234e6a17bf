version: 2
seed: {soup: {size: 30x16, seed: 12}}
world: {size: 30x16}
time: {generation: 40}
canvas: {cell: 6}
vary:
  style.palette: [ember, ocean, aurora, neon, moss, dusk, signal, chalk, silver, ink, riso, clay, lecture, graphite]
outputs: "palette-{style.palette}.png"
