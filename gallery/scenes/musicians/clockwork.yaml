# Oscillators of periods 3, 5 and 8 play against each other, and meet again after 120 steps.
version: 2
title: Clockwork
seed:
  - {pattern: pulsar, at: [0, 0]}
  - {pattern: octagon, at: [18, 3]}
  - {pattern: galaxy, at: [32, 2]}
time: {from: 120, to: 239, speed: 2/beat, tempo: 150}
canvas: {cell: 20}
camera: {region: [-3, -4, 49, 21]}
style: {palette: clay, shape: circle, span: 4, trail: 8}
music:
  key: C lydian
  tracks:
    - {name: three, region: [-1, -1, 15, 15], pitch: distance, range: [C3, C4], voices: 1, instrument: marimba, pan: -0.6}
    - {name: five, region: [18, 3, 8, 8], pitch: row, range: [G4, G5], voices: 1, instrument: vibraphone}
    - {name: eight, region: [30, 0, 13, 13], pitch: column, range: [C5, C7], voices: 1, instrument: glockenspiel, pan: 0.6}
overlays: [{notes: true}]
outputs: [clockwork.html, clockwork.mid]
