# One seed under two rules that differ by a digit. In HighLife it copies itself.
version: 2
title: Life and HighLife
seed: highlife-replicator
time: {to: 96, speed: 10, pauses: [{generation: 0, for: 1s}, {generation: 84, for: 2s}]}
canvas: {size: 720p}
camera: {region: [-24, -24, 48, 48]}
style: {palette: aurora, shape: circle}
overlays: [{text: "{rule}, generation {generation}", place: below}]
panels:
  - {title: Life, rule: Life}
  - {title: "HighLife: 6 gives birth too", rule: HighLife}
outputs: [life-and-highlife.gif, life-and-highlife.html]
