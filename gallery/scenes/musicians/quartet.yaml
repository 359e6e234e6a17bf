# Life in four colours, with a string player listening to each quarter of the world.
version: 2
title: Quartet
seed:
  - {soup: {size: 20x12, seed: 1}, at: [-22, -13], state: 1}
  - {soup: {size: 20x12, seed: 2}, at: [2, -13], state: 2}
  - {soup: {size: 20x12, seed: 3}, at: [-22, 1], state: 3}
  - {soup: {size: 20x12, seed: 4}, at: [2, 1], state: 4}
rule: QuadLife
world: {size: 48x28}
time: {length: 12 bars, speed: 2/beat, tempo: 116}
canvas: {cell: 20}
style: {palette: ["#e4572e", "#e8a91c", "#1b998b", "#33427a"], background: "#fbf6ea", shape: blob, gap: 0.2, trail: 0}
music:
  key: G minor
  chords: [Gm, Eb, Bb, F, Cm, D]
  tracks:
    - {name: first, region: [-24, -14, 24, 14], range: [G4, G6], voices: 1, rhythm: 5 in 8, instrument: violin, pan: -0.6}
    - {name: second, region: [0, -14, 24, 14], range: [G3, G5], voices: 1, instrument: pizzicato strings, pan: 0.6}
    - {name: viola, region: [-24, 0, 24, 14], range: [C3, C5], voices: 1, rhythm: 3 in 8, instrument: viola, pan: -0.2}
    - {name: cello, region: [0, 0, 24, 14], range: [C2, G3], voices: 1, rhythm: 2 in 8, instrument: cello, pan: 0.2}
outputs: [quartet.html, quartet.mid]
