# One glider meets three kinds of edge: wrapped, dead and none.
version: 2
title: What happens at the edge?
seed: {pattern: glider, at: [-2, -2]}
time: {to: 47, speed: 6}
canvas: {size: 1280x600}
camera: {region: [-8, -8, 16, 16]}
style: {palette: lecture, shape: circle, span: 3, grid: true}
overlays:
  - {box: [-6, -6, 12, 12]} # the world
  - {text: "Generation {generation}", place: below}
panels:
  - {title: It wraps around, world: {size: 12x12, edges: wrap}}
  - {title: Beyond it all is dead, world: {size: 12x12, edges: dead}}
  - {title: There is no edge, overlays: [{text: "Generation {generation}", place: below}]}
outputs: [edges.gif, edges.html]
