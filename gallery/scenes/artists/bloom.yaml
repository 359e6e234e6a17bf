# A mirrored soup under a rule with long, fading tails, glowing like a rose window.
version: 2
title: Bloom
seed: {soup: {size: 96x96, density: 0.5, symmetry: D8, seed: 3}}
rule: Bloomerang
world: {size: 96x96}
time: {from: 100, to: 259, speed: 20}
canvas: {size: 864x864}
style: {palette: dusk, shape: circle, glow: 0.4}
outputs: [bloom.mp4] # needs ffmpeg; -o bloom.gif does not
