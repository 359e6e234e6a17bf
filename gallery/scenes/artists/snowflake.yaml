# Frost grows from one cell on a honeycomb, and keeps a ring for every age.
version: 2
title: Snowflake
seed: {cells: "o!", at: [0, 0]}
rule: B13/S0123456H
time: {generation: 45}
canvas: {size: 2000x2000}
camera: {keys: [{generation: 0, center: [0.5, 0.5], width: 104}]}
style: {palette: ocean, span: 45, curve: linear, gap: 0.14, glow: 0.3}
outputs: [snowflake.png]
