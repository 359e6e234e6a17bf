# Gosper's glider gun as PNG frames, a GIF and a MIDI file, all on one clock.
version: 2
title: First light
seed: {pattern: gosper-gun, at: [0, 0]}
time: {from: 120, to: 239, speed: 6/beat, tempo: 125} # four whole periods, so it loops
canvas: {cell: 16}
camera: {region: [-3, -3, 56, 30]}
style: {palette: ember, shape: circle, gap: 0.12}
music:
  key: A minor pentatonic
  tracks: # both hear only the gun, whose shuttles sweep up and down the scale
    - {name: births, play: births, pitch: column, region: [0, 0, 36, 9], range: [A3, A6], voices: 2}
    - {name: deaths, play: deaths, pitch: row, region: [0, 0, 36, 9], range: [A1, A3]}
outputs: [first-light/%04d.png, first-light.gif, first-light.mid]
