# A playhead sweeps a slow soup like the roll of a player piano, lighting what it plays.
version: 2
title: Piano roll
seed: {soup: {size: 32x18, density: 0.35, seed: 12}}
rule: tlife
world: {size: 32x18}
time: {length: 8 bars, speed: 1/beat, tempo: 84}
canvas: {cell: 30}
style: {palette: moss, shape: circle, gap: 0.2, trail: 8}
music:
  key: D major
  chords: [Dmaj7, Bm7, Gmaj7, Asus4]
  step: 1/16 # four notes to each generation
  tracks:
    - {name: piano, playhead: true, range: [D3, D6], voices: 2, instrument: piano, duration: 1/4}
overlays: [{notes: true}]
outputs: [piano-roll.html, piano-roll.mid]
