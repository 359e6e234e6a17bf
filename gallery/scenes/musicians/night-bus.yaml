# A song in four sections, played by one soup: the chords are ours, and the cells say when.
version: 2
title: Night bus
seed: {soup: {size: 48x27, seed: 5, lasts: 400}}
world: {size: 48x27}
time: {tempo: 104, length: 4 bars}
canvas: {size: 960x540}
style: {palette: neon, shape: rounded}
music:
  key: A minor
  chords: [Am7, Fmaj7, C, G]
  tracks:
    - {name: kick, pitch: kick, rhythm: X.....x.x.......}
    - {name: snare, pitch: snare, rhythm: ....X.......X..., volume: 0.6}
    - {name: bass, pitch: root, degrees: [1, 5], range: [E1, E2], rhythm: 5 in 16, instrument: synth bass 1}
    - {name: keys, pitch: chord, range: [A3, A4], rhythm: 2 in 16, instrument: electric piano 1, reverb: 0.5}
    - {name: tune, follow: key, voices: 1, range: [A4, E6], rhythm: phrased, instrument: vibraphone, echo: 0.3}
shots:
  - {title: Waiting, music.only: [keys], style.palette: dusk}
  - {title: Boarding, continue: true, fade: 1 bar, music.only: [keys, bass, kick], style.palette: ocean}
  - {title: Downtown, continue: true, fade: 1 beat, time.length: 8 bars}
  - {title: Last stop, continue: true, fade: 1 bar, music.only: [keys, tune], style.palette: dusk}
outputs: [night-bus.mid, night-bus.wav]
