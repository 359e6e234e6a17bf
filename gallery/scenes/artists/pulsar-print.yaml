# The pulsar in printing inks on cream paper, as one still picture.
version: 2
title: Pulsar
seed: pulsar
time: {generation: 7}
canvas: {size: 1600x1600}
style: {palette: riso, shape: circle, gap: 0.1, span: 4, curve: linear, trail: 2, trail_palette: ["#cdb0e6", "#ffc9d4"]}
outputs: [pulsar-print.png]
