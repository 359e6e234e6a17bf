# A film in four shots: one crystal through a year, with a new look for each season.
version: 2
title: Seasons
seed: {soup: {size: 16x16, density: 0.5, seed: 3, symmetry: D8}}
rule: Coagulations
time: {length: 3s, speed: 10, fps: 25}
canvas: {size: 720x720}
camera: {fit: moving}
style: {shape: circle, tween: true, span: 24}
shots:
  - {title: Spring, style.palette: moss, style.glow: 0.3}
  - {title: Summer, continue: true, fade: 1s, style.palette: aurora, style.shape: blob, style.glow: 0.5}
  - {title: Autumn, continue: true, fade: 1s, style: {shape: contour, color_by: born, palette: canyon, steps: 8, relief: 0.6}}
  - {title: Winter, continue: true, fade: 1s, style: {shape: contour, color_by: born, palette: cyanotype, repeat: 3, relief: 0.8}}
outputs: [seasons.mp4] # the film needs ffmpeg
