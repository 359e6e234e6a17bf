# One example for each key of a scene. A section, such as style, is shown by the keys in it.
#
#   is      A value that changes what is written. The scene is rendered with it and without it.
#   with    Other keys that both renders have; null removes one. A key that cannot be left out has its other value here.
#   in      The output that changes. Default: out.png
#   or      More values, for random scenes. They also try the key's keywords and names, and the ends of its range.
#   costly  The top of the key's range takes too long to try.
#   needs   An outside program. Random scenes leave the key out.
#
# Unless an example says otherwise, a scene is the R-pentomino from generation 0 to 7 on 96x72 pixels.
# The files animals.json, glider.rle, greys.png, mono.ttf, song.mid, song.wav and spread.rule lie beside it.

version: {is: 1}
title: {is: Ash, or: ["", "<a & b> (c) \\", "Ζωή, жизнь", "two\nlines", "=1+1"]}
alt: {is: Ash, or: ["", "<a & b> ) \\"]}

seed: {is: acorn, or: [xq4_153, glider.rle]}
seed.pattern: {is: glider}
seed.file: {is: glider.rle}
seed.cells: {is: "3o$o$bo!", or: ["o!", "!", "ABC$2A!", "x = 9, y = 9, rule = B36/S23\n3o!", "o200bo200$3o!"]}
seed.midi: {is: song.mid, with: {seed.midi: null, seed.pattern: glider}}
seed.stamp: {is: acorn, with: &stamped {seed.midi: song.mid, seed.stamp: glider}}
seed.track: {is: kick, with: *stamped, or: [1, channel 1]}
seed.seed: {is: 2, with: *stamped, or: [0]}
seed.switch: {is: On, with: &lab {seed.pattern: glider, world.size: 20x20, outputs.file: out.html, outputs.interactive: true}}
seed.soup.size: {is: 9x7, with: {seed.soup.size: 8x8}, or: [1x1, 1x70, 65x3]}
seed.soup.density: {is: 0.6, with: &soup {seed.soup.size: 8x8}, or: [0, 1, 1/3]}
seed.soup.states:
  is: {wire: 0.6, head: 0.1}
  with: {seed.soup.size: 8x8, rule: WireWorld}
  or: [{"1": 1}, {"0": 1/2, "1": 1/2}, {"1": 0}]
seed.soup.seed: {is: 2, with: *soup, or: [0, "18446744073709551615"]}
seed.soup.symmetry: {is: D4, with: *soup}
seed.soup.lasts: {is: 5, with: {seed.soup.size: 2x3}, costly: true}
seed.soup.mask.text: {is: Hi, with: {seed.soup.size: 24x24, seed.soup.mask.text: o}, or: [" ", "a\nb"]}
seed.soup.mask.font:
  is: mono.ttf
  with: &soup-mask {seed.soup.size: 24x24, seed.soup.mask.text: Fr}
seed.soup.mask.height: {is: 7, with: *soup-mask, costly: true}
seed.soup.mask.invert: {is: true, with: *soup-mask}
seed.soup.mask.flip: {is: x, with: *soup-mask}
seed.soup.mask.rotate: {is: 90, with: *soup-mask}
seed.soup.mask.at: {is: [1, 2], with: *soup-mask, or: [[-64, 63], [2^70, -2^70]]}
seed.soup.mask.image: {is: greys.png, with: {seed.soup.size: 24x24}}
seed.soup.mask.width:
  is: 6
  with: &soup-mask-image {seed.soup.size: 24x24, seed.soup.mask.image: greys.png}
  costly: true
seed.soup.mask.threshold: {is: 0.8, with: *soup-mask-image, or: [0, 1]}
seed.soup.mask.dither: {is: true, with: *soup-mask-image}
seed.text: {is: Hi, or: [".", "a\nb", " ", "Ж"]}
seed.font: {is: mono.ttf, with: {seed.text: Hi}}
seed.height: {is: 7, with: {seed.text: Hi}, costly: true}
seed.image: {is: greys.png}
seed.width: {is: 6, with: &image {seed.image: greys.png}, or: [40], costly: true}
seed.threshold: {is: 0.8, with: *image, or: [0, 1]}
seed.dither: {is: true, with: *image}
seed.invert: {is: true, with: *image}
seed.advance: {is: 3, with: &layer {seed.pattern: r-pentomino}, or: [0, 2, 40]}
seed.flip: {is: x, with: *layer}
seed.rotate: {is: 90, with: *layer}
seed.at: {is: [3, 2], with: *layer, in: out.csv, or: [[-64, 63], [-1, -1], [1e6, 0], [2^70, -2^70]]}
seed.state: {is: 2, with: {seed.pattern: glider, rule: Immigration}}
seed.generation: {is: 2, with: *layer, or: [0, 1, 7, 1000, 2^70]}
seed.mode: {is: erase, with: {seed: [acorn, {cells: "7o$7o!"}]}}
seed.name: {is: Bar, with: {seed.file: animals.json, seed.name: D1}}
seed.scale: {is: 2, with: &orbium {seed.pattern: orbium, world.size: 64x60}, or: [1/2, 1.3]}
seed.color: {is: teal, with: *layer, or: [black, white]}

rule: {is: Seeds, or: [B0/S8, B013/S2, B/S, B2/S34H, "B3/S23:T20,20", "B3/S23:T24,0", "R2,C3,S4-8,B5-6,NN"]}
rule.weights:
  is: [[1, 2, 1], [1, 0, 1], [1, 0, 1]]
  with: &weighted {rule.weights: [[1, 1, 1], [1, 0, 1], [1, 1, 1]], rule.birth: [3], rule.survival: [2..3]}
  or: [[[0, 0, 0], [0, 0, 0], [0, 0, 0]], [[127, -127, 1], [1, 9, 1], [1, -1, 1]]]
rule.birth: {is: [2], with: *weighted, or: [[], [0], [1..8], [1000]]}
rule.survival: {is: [], with: *weighted, or: [[0], [0..8]]}
rule.states: {is: 4, with: *weighted}
rule.changes.from:
  is: [lit, warm]
  with: &own
    rule.states: {empty: black, lit: white, warm: red}
    rule.changes.from: empty
    rule.changes.to: warm
    rule.changes.near: {lit: 1..2}
  or: [0, lit]
rule.changes.to: {is: lit, with: *own, or: [0, 2]}
rule.changes.near: {is: {lit: 3}, with: *own, or: [{lit: [1, 3..4], warm: 0}, {empty: 0..3}, {"1": 0}]}
rule.changes.chance: {is: 0.1, with: *own, or: [0, 1, 1/3, 1e-9]}
rule.neighborhood: {is: von neumann, with: *own}
rule.seed: {is: 2, with: {<<: *own, rule.changes.chance: 0.1}, or: [0, "18446744073709551615"]}
rule.ant: {is: RLLR, with: {seed: null, rule: {ant: RL}}, or: [L, nu, RRLLLRLLLRRR]}
rule.lenia.radius: {is: 9, with: *orbium, costly: true}
rule.lenia.steps: {is: 3, with: *orbium, or: [1, 2.5]}
rule.lenia.peaks: {is: [1, 1/2], with: *orbium, or: [[0, 1], [1, 1, 1, 1]]}
rule.lenia.mu: {is: 0.2, with: *orbium, or: [0.001, 1]}
rule.lenia.sigma: {is: 0.04, with: *orbium, or: [0.0001, 1]}
rule.lenia.ring: {is: step, with: *orbium}
rule.lenia.growth: {is: step, with: *orbium}
rule.file: {is: spread.rule}
world: {is: infinite, with: {rule: "B3/S23:T6,6"}}
world.size: {is: 6x6, or: [1x1, 16x16, 64x64, 65x33, 2000000000x2000000000]}
world.edges: {is: dead, with: {world.size: 10x10, seed.soup.size: 10x10}}
world.mask.text: {is: Hi, with: {world.size: 24x24, seed.soup.size: 24x24, world.mask.text: o}, or: [" ", "a\nb"]}
world.mask.font:
  is: mono.ttf
  with: &mask {world.size: 24x24, seed.soup.size: 24x24, world.mask.text: Fr}
world.mask.height: {is: 7, with: *mask, costly: true}
world.mask.invert: {is: true, with: *mask}
world.mask.flip: {is: x, with: *mask}
world.mask.rotate: {is: 90, with: *mask}
world.mask.at: {is: [1, 2], with: *mask, or: [[-64, 63], [2^70, -2^70]]}
world.mask.image: {is: greys.png, with: {world.size: 24x24, seed.soup.size: 24x24}}
world.mask.width:
  is: 6
  with: &mask-image {world.size: 24x24, seed.soup.size: 24x24, world.mask.image: greys.png}
  costly: true
world.mask.threshold: {is: 0.8, with: *mask-image, or: [0, 1]}
world.mask.dither: {is: true, with: *mask-image}
world.thaw.from:
  is: edges
  with: &thawing {world.size: 24x24, seed.soup.size: 24x24, world.thaw.over: 6, world.thaw.from: left}
world.thaw.over: {is: 12, with: *thawing, or: [1, 2], costly: true}
world.thaw.from.text:
  is: Hi
  with: {world.size: 24x24, seed.soup.size: 24x24, world.thaw.over: 6, world.thaw.from.text: o}
world.thaw.from.font:
  is: mono.ttf
  with: &thaw {world.size: 24x24, seed.soup.size: 24x24, world.thaw.over: 6, world.thaw.from.text: Fr}
world.thaw.from.height: {is: 7, with: *thaw, costly: true}
world.thaw.from.invert: {is: true, with: *thaw}
world.thaw.from.flip: {is: x, with: *thaw}
world.thaw.from.rotate: {is: 90, with: *thaw}
world.thaw.from.at: {is: [1, 2], with: *thaw, or: [[-64, 63], [2^70, -2^70]]}
world.thaw.from.image:
  is: greys.png
  with: {world.size: 24x24, seed.soup.size: 24x24, world.thaw.over: 6, world.thaw.from: left}
world.thaw.from.width:
  is: 6
  with: &thaw-image {world.size: 24x24, seed.soup.size: 24x24, world.thaw.over: 6, world.thaw.from.image: greys.png}
  costly: true
world.thaw.from.threshold: {is: 0.8, with: *thaw-image, or: [0, 1]}
world.thaw.from.dither: {is: true, with: *thaw-image}

time.from: {is: 2, in: out.gif, or: [0, 1, 7]}
time.to: {is: 3, or: [0, 1, 20, settled, loop]}
time.generation: {is: 5, with: {time.to: null, seed: pulsar}, or: [0, 100]}
time.speed: {is: 3, in: out.gif, or: [1/3, 50, 100, 3/beat, 15/bar]}
time.length: {is: 2s, in: out.gif, or: [0.001s, 0.3s, 1 beat, 1 bar]}
time.tempo: {is: 90, in: out.mid, or: [30, 133.3, 1000]}
time.fps: {is: 4, in: out.gif, or: [1/3, 1, 30000/1001, 50, 60]}
time.direction: {is: reverse, in: out.gif}
time.pace: {is: exponential, in: out.gif}
time.pauses.generation:
  is: 3
  with: &pause {time.pauses.generation: 1, time.pauses.for: 0.3s}
  in: out.gif
  or: [0, 7, 1000]
time.pauses.for: {is: 1s, with: *pause, in: out.gif, or: [0.001s, 1 beat]}
time.restart: {is: 0.5s, with: {time.to: null, time.length: 1s}, in: out.gif, or: [0.001s, 1 beat, 2 bars]}
time.loop_fade: {is: 0.5s, in: out.gif, or: [0.001s, 1 beat]}

canvas.size: {is: 64x64, or: [1x1, 2x3, 33x17, 1x200, 300x1, 200x150, 1x1cm, 8x5mm]}
canvas.cell: {is: 5, with: {canvas.size: null}, or: [2, 3, 10]}
canvas.dpi: {is: 50, with: {canvas.size: 1x1cm}, or: [72]}
canvas.bleed: {is: 3px, or: [0px, 1mm, 0.4px]}
canvas.margin: {is: 9px, or: [0px, 1mm, 35px]}

camera.region: {is: [-2, -2, 9, 5], or: [[0, 0, 1, 1], [-99, 0, 200, 1], [-2^40, -2^40, 2^41, 2^41], [2^70, 0, 8, 8]]}
camera.fit: {is: all, with: {seed: [block, {pattern: glider, at: [5, 5]}], time.to: 20}}
camera.scale: {is: fill, with: {camera.region: [-2, -8, 4, 16]}}
camera.padding: {is: 7}
camera.tilt: {is: 20, with: {style.solid: height}, or: [0, 85]}
camera.turn: {is: 90, with: {style.solid: height}, or: [0, -45, 1e6]}
camera.follow: {is: [1, 0], or: [[0, 0], [-1/3, 1/7], [1e9, 0]]}
camera.keys.at:
  is: 2s
  with: {camera.keys: [{at: 0s, width: 8}, {at: 1 beat, width: 30}]}
  or: [0.25s, 5, 8 bars]
camera.keys.generation:
  is: 20
  with: {camera.keys: [{generation: 0, width: 8}, {generation: 7, width: 30}]}
  or: [1, 2^70]
camera.keys.center: {is: [2, 1], with: &key {camera.keys.generation: 3}, or: [[0.5, -1/3], [1e30, 0]]}
camera.keys.width: {is: 30, with: *key, or: [1, 2.5, 500, 1e30]}
camera.keys.rotate: {is: 30, with: *key, or: [90, -45, 1e6]}
camera.keys.ease: {is: linear, with: {camera.keys: [{generation: 0, width: 8}, {generation: 9, width: 30}]}}

style.palette: {is: ocean, or: [[red], [white, black], ["#f80", teal, "oklch(0.75 0.18 56)"]]}
style.palette.file: {is: shore.hex, or: [greys.png]}
style.palette.colors: {is: 2, with: {style.palette.file: shore.hex}, or: [1, 255]}
style.color_by: {is: fate}
style.size_by: {is: heat}
style.span: {is: 2}
style.curve: {is: linear}
style.trail: {is: 1}
style.trail_palette: {is: [teal, navy]}
style.trail_palette.file: {is: shore.hex}
style.trail_palette.colors: {is: 2, with: {style.trail_palette.file: shore.hex}}
style.background: {is: navy, or: [transparent, white]}
style.steps: {is: 2, or: [1, 255]}
style.repeat: {is: 2, or: [0.5, 100]}
style.shift: {is: 0.3, or: [-7.25, 1]}
style.shape: {is: circle}
style.solid: {is: history}
style.depth: {is: 2, with: {style.solid: history}, or: [0.001, 1000]}
style.smooth: {is: 4, with: {style.shape: contour}, or: [0, 20]}
style.relief: {is: 0.5, with: {style.shape: contour}, or: [0, 1]}
style.light: {is: 90, with: {style.shape: contour, style.relief: 0.5}, or: [-1000, 0]}
style.gap: {is: 0.3, or: [0, 0.35, 0.99, 1]}
style.glow: {is: 0.6, or: [0, 0.01, 1]}
style.tween: {is: true, with: {time.fps: 16}, in: out.gif}
style.grid: {is: true, or: [false, red]}
style.pens: {is: [red, blue], in: out.svg, or: [black, [red, red, white]]}
style.pens.file: {is: shore.hex, in: out.svg}
style.pens.colors: {is: 2, with: {style.pens.file: shore.hex}, in: out.svg}
style.pen_width: {is: 2px, with: {style.pens: [red]}, in: out.svg, or: [0px, 0.01px, 1mm, 900px]}
style.hatch: {is: true, with: {style.pens: [red]}, in: out.svg}
style.hatch.spacing: {is: 5px, with: {style.pens: [red], style.hatch: true}, in: out.svg, or: [1px, 1mm, 900px]}
style.hatch.angle: {is: 10, with: {style.pens: [red], style.hatch: true}, in: out.svg, or: [0, 90, -1000]}
style.spacetime: {is: true}
style.spacetime.row: {is: 0, with: {style.spacetime: true}, or: [-1, 2^70]}
style.font: {is: mono.ttf, with: {overlays.text: Hi}}

music.key: {is: D dorian, in: out.mid, or: [[C], [C, Eb, G], [C3, G3, E4], F# minor]}
music.chords: {is: [Am, [F, G7]], in: out.mid, or: [[], C5, [Bbm7b5/E, [C, D, E]]]}
music.meter: {is: 3/4, in: out.mid, or: [1/1, 7/8, 32/32]}
music.swing: {is: 0.7, in: out.mid, or: [0.5, 0.9]}
music.step: {is: 1/8, in: out.mid, or: [1/64, 1/8t, 1024 beats]}
music.seed: {is: 2, with: {music.tracks.chance: 0.5}, in: out.mid, or: [0, "18446744073709551615"]}
music.soundfont: {is: /usr/share/sounds/sf2/TimGM6mb.sf2, in: out.wav, needs: fluidsynth}
music.audio: {is: song.wav, in: out.wav, needs: ffmpeg}
music.only: {is: [births], in: out.mid, or: [[], deaths, [deaths, births]]}
music.tracks.name: {is: lead, with: &track {music.tracks.play: births}, in: out.mid, or: ["", deaths, Ζωή]}
music.tracks.play: {is: deaths, with: {music.tracks.name: lead}, in: out.mid}
music.tracks.state: {is: 2, with: {music.tracks.play: births, rule: 345/2/4}, in: out.mid, or: [0, 1]}
music.tracks.pitch: {is: column, with: *track, in: out.mid, or: [age, distance, root, chord, C-1, G9, claves]}
music.tracks.degrees: {is: [3, 5], with: {music.tracks.pitch: root}, in: out.mid, or: [[1], [15, 2, 2]]}
music.tracks.follow: {is: key, with: {music.tracks.play: births, music.chords: [C5]}, in: out.mid}
music.tracks.step: {is: 1/8, with: *track, in: out.mid, or: [1/64, 1/8t, 1024 beats]}
music.tracks.reverb: {is: 0.9, with: *track, in: out.wav, or: [0, 1]}
music.tracks.echo: {is: 0.9, with: *track, in: out.wav, or: [0, 1]}
music.tracks.color: {is: red, with: {music.tracks.play: births, overlays.notes: true}, in: out.gif}
music.tracks.range: {is: [C2, C3], with: *track, in: out.mid, or: [[C4, C4], [C-1, G9]]}
music.tracks.region: {is: [0, 0, 4, 4], with: *track, in: out.mid, or: [[0, 0, 1, 1], [-2^70, -2^70, 2^71, 2^71]]}
music.tracks.playhead: {is: true, with: {music.tracks.play: alive}, in: out.mid}
music.tracks.voices: {is: 1, with: *track, in: out.mid, or: [all, 1..4, 16]}
music.tracks.rhythm: {is: 3 in 8, with: *track, in: out.mid, or: [phrased, 1 in 1, 5 in 16 + 2, x..X]}
music.tracks.chance: {is: 0.5, with: *track, in: out.mid, or: [0, 1]}
music.tracks.hold: {is: true, with: *track, in: out.mid}
music.tracks.duration: {is: 1/32, with: *track, in: out.mid, or: [1/4., 2 steps, 0.0001s, 100 beats]}
music.tracks.velocity: {is: 30, with: *track, in: out.mid, or: [1, 127, 1..127]}
music.tracks.during: {is: [1 beat, 1 bar], with: *track, in: out.mid, or: [[0s, 0.001s], [9 bars, 10 bars], 2..5, [[0, 1], [1s, 9]]]}
music.tracks.instrument: {is: flute, with: *track, in: out.mid, or: [drums]}
music.tracks.channel: {is: 5, with: *track, in: out.mid, or: [10]}
music.tracks.volume: {is: 0.3, with: *track, in: out.mid, or: [0, 1, 2, 127]}
music.tracks.pan: {is: left, with: *track, in: out.mid, or: [1, 127, column, row]}
music.tracks.mute: {is: true, with: *track, in: out.mid}
music.tracks.cc: {is: {filter: population}, with: *track, in: out.mid, or: [{}, {filter: 0}, {"1": center-y, pan: deaths}, {bend: births, pressure: 9}]}
music.tracks.cc.*.figure: {is: deaths, with: &controller {music.tracks.cc.*.figure: births}, in: out.mid}
music.tracks.cc.*.smooth: {is: 1 beat, with: *controller, in: out.mid, or: [0.001s, 100 bars]}
music.tracks.cc.*.range: {is: [30, 110], with: *controller, in: out.mid, or: [[127, 0], [5, 5]]}

overlays.text: {is: "{generation}", or: ["", "{population} {births} {deaths} {rule} {title}", "a\n<b> & {c}"]}
overlays.label: {is: R, with: &label {overlays.label: A, overlays.at: [0, 0]}, or: ["", "{population}\nЖ"]}
overlays.at: {is: [2, 1], with: *label, or: [[0.5, -40], [1e30, 0]]}
overlays.arrow: {is: [2, 2], or: [[0, 0], [-1e9, 1e9]]}
overlays.box: {is: [-1, -1, 3, 3], or: [[0, 0, 1, 1], [-2^70, 0, 2^71, 1]]}
overlays.follow: {is: true, with: {seed.pattern: glider, overlays.arrow: [0, 0]}, in: out.gif}
overlays.focus: {is: [0, 0], or: [[0.5, -40], [1e30, 0]]}
overlays.inset: {is: [-2, -2, 4, 4], or: [[0, 0, 1, 1], [-2^70, 0, 256, 1]]}
overlays.image: {is: greys.png}
overlays.neighbors: {is: true, with: {camera.region: [-2, -2, 5, 5]}, or: [all, false]}
overlays.plot: {is: population, with: {canvas.size: 200x150}, or: [[births, deaths, population]]}
overlays.names: {is: [cells], with: {overlays.plot: population, canvas.size: 200x150}, or: [[], ["", ""], [a, b]]}
overlays.legend: {is: true, or: [[], [young, old], [a, b, c, d, e, f]]}
overlays.axes: {is: true}
overlays.notes: {is: true, in: out.gif}
overlays.tracks: {is: [deaths], with: {overlays.notes: true}, in: out.gif, or: [births]}
overlays.place: {is: bottom, with: &caption {overlays.text: Hi}}
overlays.size: {is: 20px, with: *caption, or: [1px, 6pt, 4000px]}
overlays.color: {is: lime, with: *caption, or: [black]}
overlays.opacity: {is: 0.5, with: *caption, or: [0, 0.99]}
overlays.font: {is: mono.ttf, with: *caption}
overlays.during: {is: [0, 3], with: *caption, or: [0, 7, [5, 2^70], [0s, 0.5s], [[0, 2], [5, 2 bars]]]}

sheet.generations: {is: 0..3, or: [0, [5, 1, 1], [0, 40]]}
sheet.columns: {is: 1, with: &sheet {sheet.generations: 0..3}, or: [3]}
sheet.blank: {is: [2], with: *sheet, or: [[], 0..3]}

panels.title: {is: B, with: &panels {panels: [{}, {}]}, or: [""]}
panels.seed: {is: glider, with: *panels, or: [{cells: "!"}, {soup: {size: 9x9}}]}
panels.rule: {is: Seeds, with: *panels, or: [QuadLife, Hex Life, Star Wars, B0/S8, W30]}
panels.world: {is: {size: 6x6}, with: *panels, or: [infinite]}
panels.camera: {is: {padding: 9}, with: *panels, or: [{fit: moving}, {region: [0, 0, 1, 9]}]}
panels.style: {is: {palette: ocean}, with: *panels, or: [{background: transparent}, {color_by: heat}, {pens: red}]}
panels.overlays: {is: [{box: [0, 0, 2, 2]}], with: *panels, or: [[], [{plot: births}]]}
panels.compare: {is: true, with: {panels: [{}, {rule: Seeds}]}}

shots.title: {is: B, with: &shots {shots: [{}, {}]}, in: out.mid, or: ["", "a=b;#c\\"]}
shots.fade: {is: 0.5s, with: *shots, in: out.gif, or: [0.001s, 1 beat]}
shots.continue: {is: true, with: {shots: [{}, {time: {length: 1s}}]}}
shots.seed: {is: glider, with: *shots, or: [{cells: "!"}, {soup: {size: 9x9}}]}
shots.rule: {is: Seeds, with: *shots, or: [QuadLife, Hex Life, Star Wars, B0/S8, W30]}
shots.world: {is: {size: 6x6}, with: *shots, or: [infinite]}
shots.time: {is: {to: 3}, with: *shots, or: [{direction: bounce}, {generation: 2, length: 0.3s}, {tempo: 200}]}
shots.camera: {is: {padding: 9}, with: *shots, or: [{fit: moving}, {region: [0, 0, 1, 9]}]}
shots.style: {is: {palette: ocean}, with: *shots, or: [{color_by: heat}, {pens: red}, {spacetime: true}]}
shots.music: {is: {key: D minor}, with: *shots, in: out.mid, or: [{meter: 3/4}, {tracks: [{pitch: kick}]}]}
shots.overlays: {is: [{box: [0, 0, 2, 2]}], with: *shots, or: [[], [{plot: births}]]}
shots.sheet: {is: {columns: 1}, with: {shots: [{}, {panels: [{}, {}]}]}}
shots.panels: {is: [{}, {rule: Seeds}], with: *shots}
shots.layers: {is: [{}, {offset: [2, 2]}], with: *shots}
shots.animate: {is: &glowing {style.glow: {"0": 0, "5": 1}}, with: *shots}

panels.layers: {is: [{}, {offset: [2, 2]}], with: *panels}
panels.animate: {is: *glowing, with: *panels}

layers.title: {is: B, with: &layers {layers: [{}, {}]}, in: out.svg, or: ["", "<a>"]}
layers.blend: {is: multiply, with: *layers}
layers.opacity: {is: 0.5, with: {layers: [{}]}, or: [0, 1]}
layers.offset: {is: [2, -1.5], with: *layers, or: [[0.3mm, 0mm], [-500, 500]]}
layers.seed: {is: glider, with: *layers, or: [{cells: "!"}, {soup: {size: 9x9}}]}
layers.rule: {is: Seeds, with: *layers, or: [QuadLife, Hex Life, Star Wars, B0/S8, W30]}
layers.world: {is: {size: 6x6}, with: *layers, or: [infinite]}
layers.style: {is: {palette: ocean}, with: *layers, or: [{color_by: heat}, {pens: red}, {glow: 1, grid: true}]}
layers.animate: {is: {opacity: {"0": 1, "5": 0.3}}, with: {layers: [{}]}, or: [{offset: {0s: [0, 0], 1s: [9, 1mm]}}]}

animate:
  is: *glowing
  or:
    - {style.palette: {0s: ember, 0.5s: [red, white], ease: in-out}}
    - {style.gap: {figure: births, range: [0.4, 0], smooth: 1 beat}}
    - {style.color_by: {"0": age, "2": heat, "3": fate}}
    - {overlays.0.opacity: {0s: 0, 0.5s: 1}, overlays.0.color: {figure: deaths, range: [red, blue]}}
    - {overlays.0.place: {"0": above, "3": center, "5": heading}}

outputs: {is: out.csv}
outputs.file: {is: out.svg}
outputs.pages: {is: true, with: {outputs.file: out.pdf}, or: [[0, 0.1s]]}
outputs.quality: {is: best, with: {outputs.file: out.mp4}, in: out.mp4, needs: ffmpeg}
outputs.plate: {is: true, with: {outputs.file: "out.{layer}.png", layers: [{}]}}
outputs.max_size: {is: 4KB, with: {outputs.file: out.apng, style.shape: circle}, or: [1KB, 1GB]}
outputs.cell: {is: 5mm, with: &model {outputs.file: out.stl, style.solid: history}, or: [0.1mm, 1in]}
outputs.base: {is: 5mm, with: *model, or: [0.1mm, 3cm]}
outputs.tail: {is: 1s, with: &sound {outputs.file: out.wav}, or: [wrap, 0.001s]}
outputs.bits: {is: 24, with: *sound}
outputs.rate: {is: 48000, with: *sound}
outputs.interactive: {is: true, with: {world.size: 20x20, outputs.file: out.html}}
outputs.presets: {is: [blinker], with: *lab}
outputs.plot.x: {is: style.gap, with: &chart {vary: {style.gap: [0.2, 0.3]}, outputs.file: all.png, outputs.plot.x: population, outputs.plot.y: density}}
outputs.plot.y: {is: population, with: *chart, or: [settles_at, notes]}
outputs.plot.names: {is: [Gap, Ash], with: *chart}
outputs.set: {is: {style.palette: ocean}, or: [{}, {time.to: 2}, {canvas.size: 20x20}]}
vary: {is: {style.gap: [0.2, 0.3]}, or: [{time.to: 2..3}, {rule: [Life, Seeds]}]}
draw.count: {is: 2, with: &drawn {vary: {time.to: 1..9}, draw.count: 1}}
draw.seed: {is: 2, with: *drawn, or: [0]}
pick.count: {is: 2, with: &picked {vary: {seed: [block, pulsar, diehard]}, pick.count: 1}}
pick.by: {is: lifespan, with: *picked}
