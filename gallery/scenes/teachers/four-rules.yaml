# The four rules, each about to act on one cell, with every count written in.
version: 2
title: The four rules of Life
time: {generation: 0}
canvas: {size: 1920x800}
camera: {region: [-2, -2, 5, 5]}
style: {color_by: fate, background: white, grid: true}
overlays:
  - {neighbors: true}
  - {box: [0, 0, 1, 1]} # the cell to watch
  - {legend: true}
panels:
  - {title: "Birth\nexactly 3 neighbours", seed: {cells: "obo2$bo!", at: [-1, -1]}}
  - {title: "Survival\n2 or 3", seed: {cells: "o$bo$2bo!", at: [-1, -1]}}
  - {title: "Loneliness\n0 or 1", seed: {cells: "2o!", at: [-1, 0]}}
  - {title: "Crowding\n4 or more", seed: {cells: "obo$bo$obo!", at: [-1, -1]}}
outputs: [four-rules.png, four-rules.pdf]
