# A lifereel scene. Only version and seed are needed; change or delete the rest.
# "lifereel check" finds mistakes, and "lifereel render" makes the files at the bottom.
version: 2

# What to start from: a name from "lifereel list patterns", a file such as my-pattern.rle,
# or random cells, as in {soup: {size: 64x36, density: 0.35, seed: 1}}.
seed: SEED

# rule: B36/S23             # another rule: born with 3 or 6 neighbours, survives with 2 or 3
# world: {size: 64x36}      # a world whose edges wrap around, instead of an endless one

time:
  length: 8 bars            # or 15s, or 2min; or give the last generation, as in to: 200
  speed: 4/beat             # or generations a second, as in speed: 25
  tempo: 120                # beats a minute

canvas:
  size: 1280x720            # in pixels

style:
  palette: ember            # see "lifereel list palettes", or list colours: ["#ffd166", tomato]
  shape: circle             # or square
  gap: 0.1                  # space between cells, from 0 to 1
  trail: 32                 # generations over which a dead cell fades

music:
  key: A minor pentatonic   # see "lifereel list scales"
  tracks:
    - {name: births, play: births, pitch: row, range: [A3, A5], voices: 2, instrument: vibraphone}
    - {name: deaths, play: deaths, pitch: column, range: [A1, A3], voices: 1, instrument: acoustic bass}

# The extension picks the format. A name like frames/%04d.png writes every frame.
outputs: [OUTPUTS]
