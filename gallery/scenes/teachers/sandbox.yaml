# A page on which students draw cells, change the rule, and switch a glider stream off and on.
version: 2
title: A sandbox for Life
alt: A glider gun fires into an eater, which a button takes away.
seed:
  - {pattern: gosper-gun, at: [-30, -20]}
  - {cells: "2o$obo$2bo$2b2o!", at: [0, -4], switch: Eater}
world: {size: 160x120, edges: dead}
camera: {region: [-36, -26, 72, 48]}
time: {length: 8s, speed: 15}
style: {palette: chalk, grid: true}
outputs: [{file: sandbox.html, interactive: true, presets: [glider, pulsar, r-pentomino, acorn]}]
