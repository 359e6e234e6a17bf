# Bosco's round bugs drift through held chords, and their numbers open a filter.
version: 2
title: Slow tide
seed: {soup: {size: 128x72, density: 0.45, seed: 4}}
rule: Bosco
world: {size: 128x72}
time: {from: 20, length: 8 bars, speed: 4/beat, tempo: 66}
canvas: {cell: 8}
style: {palette: aurora, shape: circle, span: 8}
music:
  key: C minor
  chords: [Cm9, Abmaj7, Ebmaj7, Bbsus2]
  tracks:
    - {name: pad, play: alive, pitch: row, range: [C3, C5], voices: 4, rhythm: 1 in 16, hold: true, velocity: 64, instrument: warm pad, cc: {filter: population}}
    - {name: bells, pitch: column, range: [C5, C7], voices: 1, rhythm: 5 in 16, pan: column, velocity: 45..80, instrument: celesta}
outputs: [slow-tide.html, slow-tide.mid, slow-tide.wav]
