# Still lifes, oscillators and ships: the three kinds of thing that last.
version: 2
title: Things that last
time: {from: 12, to: 59, speed: 4} # the ships wrap around once, so it loops
canvas: {size: 1280x600}
world: {size: 24x24}
style: {palette: lecture, shape: rounded, grid: true, trail: 0, span: 4}
overlays: [{legend: true}]
panels:
  - title: Still lifes never change
    seed:
      - {pattern: block, at: [-7, -7]}
      - {pattern: beehive, at: [3, -8]}
      - {pattern: loaf, at: [-8, 4]}
      - {pattern: boat, at: [4, 4]}
  - title: Oscillators repeat
    seed:
      - {pattern: pulsar, at: [-10, -10]}
      - {pattern: blinker, at: [7, -7]}
      - {pattern: toad, at: [-7, 7]}
      - {pattern: beacon, at: [6, 6]}
  - title: Ships repeat further on
    seed:
      - {pattern: lwss, at: [2, -9]}
      - {pattern: mwss, at: [-6, -2], flip: x}
      - {pattern: hwss, at: [3, 5]}
outputs: [zoo.gif, zoo.html]
