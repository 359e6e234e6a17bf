# Three tiny seeds with long lives, and the population of each.
version: 2
title: Small seeds, long lives
time: {to: 1199, speed: 100, fps: 20}
canvas: {size: 720p}
style: {palette: signal, trail: 0}
camera: {region: [-75, -70, 150, 140]}
overlays: [{plot: population}]
panels:
  - {title: "Diehard: gone at 130", seed: diehard}
  - {title: "R-pentomino: calm at 1,103", seed: r-pentomino}
  - {title: "Acorn: still going", seed: acorn}
outputs: [methuselahs.gif, methuselahs.csv]
