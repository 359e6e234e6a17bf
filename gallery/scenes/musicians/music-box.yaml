# The pentadecathlon as a waltz: its fifteen generations fill five bars, over and over.
version: 2
title: Music box
seed: {pattern: pentadecathlon, rotate: 90}
time: {from: 15, length: 20 bars, speed: 1/beat, tempo: 180}
canvas: {size: 480x640}
style: {palette: dusk, shape: circle, span: 4, trail: 10}
music:
  key: F major
  meter: 3/4
  tracks:
    - {name: tune, play: births, pitch: row, range: [F4, F6], voices: 1, instrument: music box}
    - {name: harp, play: deaths, pitch: column, range: [F2, F4], voices: 2, instrument: harp}
outputs: [music-box.gif, music-box.mid]
