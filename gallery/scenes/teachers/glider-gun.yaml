# Gosper's gun, stopping to point out its parts, with a slide for each generation.
version: 2
title: Gosper's glider gun
seed: {pattern: gosper-gun, at: [0, 0]}
time: {to: 119, speed: 10, pauses: [{generation: 0, for: 3s}, {generation: 30, for: 2s}]}
canvas: {size: 720p}
camera: {region: [-4, -5, 56, 31]}
style: {palette: chalk, grid: true, shape: rounded, trail: 0}
overlays:
  - {label: a block holds each end, at: [9, 14], arrow: [1, 5], during: [0, 0]}
  - {label: two shuttles collide, at: [20, -3], during: [0, 20]}
  - {box: [22, 8, 5, 5], during: 30}
  - {label: and make a glider, at: [38, 10], arrow: [26, 10], during: 30}
  - {label: so the population grows for ever, at: [37, -3], during: [60, 119]}
  - {plot: population, place: bottom-left, during: [1, 119]}
outputs:
  - glider-gun.gif
  - glider-gun.html
  - {file: glider-gun.pdf, pages: true}
