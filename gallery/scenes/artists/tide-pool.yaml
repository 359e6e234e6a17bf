# A random soup on a wrapping world, foaming and then settling into deep blue.
version: 2
title: Tide pool
seed: {soup: {size: 128x72, density: 0.3, seed: 4}}
world: {size: 128x72}
time: {to: 299, speed: 20}
canvas: {size: 1280x720}
style: {palette: ocean}
outputs: [tide-pool.gif]
