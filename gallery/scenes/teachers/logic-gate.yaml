# WireWorld: two clocks feed a gate, which lets an electron through only if it comes alone.
version: 2
title: Exclusive or
rule: WireWorld
seed:
  at: [0, 0]
  cells: | # A is an electron's head, B its tail, and C wire
    .BACCCCBA.......................
    C........CCCCCCCCC..............
    .CCCCCCCC.........C.............
    .................CCCC...........
    .................C..CCCCCCCCCCCC
    .................CCCC...........
    .CCCABCCC.........C.............
    C........CCCCCCCCC..............
    .BACCCCCC.......................
time: {from: 36, to: 71, speed: 6} # the clocks go round twice, so it loops
canvas: {size: 720p}
camera: {region: [-2, -4, 36, 17]}
style: {palette: ["#ffffff", "#38bdf8", "#8a5226"], background: "#0e1420", shape: rounded, glow: 0.35}
overlays:
  - {label: one clock, at: [4, -2]}
  - {label: another clock, at: [4, 10]}
  - {label: two that meet here cancel, at: [24, -2], arrow: [20, 2]}
  - {label: one or the other, at: [27, 6]}
  - {legend: true}
outputs: [logic-gate.gif, logic-gate.html]
