# Star Wars as a drummer: sparks that cross four pads play the kit, over a bass line.
version: 2
title: Drum machine
seed: {soup: {size: 96x56, density: 0.35, seed: 6}}
rule: Star Wars
world: {size: 96x56}
time: {from: 8, length: 8 bars, speed: 4/beat, tempo: 108}
canvas: {cell: 10}
style: {palette: neon, shape: rounded, gap: 0.15}
music:
  key: E minor pentatonic
  swing: 0.56
  tracks:
    - {name: kick, pitch: kick, region: [-48, -28, 48, 28], rhythm: "X..x..x...x....."}
    - {name: snare, pitch: snare, region: [0, -28, 48, 28], rhythm: "....X.......X..x"}
    - {name: hat, pitch: closed hat, region: [-48, 0, 48, 28], rhythm: 11 in 16}
    - {name: bass, pitch: row, region: [0, 0, 48, 28], range: [E1, E3], voices: 1, rhythm: 7 in 16, instrument: synth bass 1}
overlays:
  - {box: [-48, -28, 48, 28], label: kick, at: [-43, -26], color: lightgrey}
  - {box: [0, -28, 48, 28], label: snare, at: [5, -26], color: lightgrey}
  - {box: [-48, 0, 48, 28], label: hat, at: [-43, 2], color: lightgrey}
  - {box: [0, 0, 48, 28], label: bass, at: [5, 2], color: lightgrey}
outputs: [drum-machine.html, drum-machine.mid, drum-machine.wav]
