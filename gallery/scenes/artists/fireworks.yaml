# A mirrored soup under a rule with long tails, glowing like a stained-glass window.
version: 1
title: Fireworks
seed: {soup: {size: 24x24, density: 0.12, symmetry: D8, seed: 3}}
rule: Fireworks
world: {size: 120x120}
time: {from: 10, to: 225, speed: 20}
canvas: {size: 840x840}
style: {palette: dusk, shape: circle, glow: 0.5}
outputs: [fireworks.mp4] # needs ffmpeg; -o fireworks.gif does not
