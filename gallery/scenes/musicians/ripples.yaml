# Rings spread under a weighted rule of our own. The further out a birth, the higher its note.
version: 2
title: Ripples
seed: {soup: {size: 8x8, density: 0.4, symmetry: D8, seed: 2}}
rule:
  weights: [[1, 2, 1], [2, 0, 2], [1, 2, 1]] # sides count twice as much as corners
  birth: [2, 6]
  survival: [3..5]
  states: 12
world: {size: 60x60, edges: dead}
time: {length: 8 bars, speed: 3/beat, tempo: 100, direction: bounce}
canvas: {cell: 12}
style: {palette: ember, shape: diamond, gap: 0}
music:
  key: F# minor pentatonic
  tracks:
    - {name: kalimba, pitch: distance, range: [F#3, F#6], voices: 1..3, instrument: kalimba}
    - {name: bass, play: deaths, pitch: distance, range: [F#1, F#3], rhythm: 2 in 12, instrument: acoustic bass}
outputs: [ripples.gif, ripples.mid, ripples.wav]
