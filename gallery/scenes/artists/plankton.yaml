# Four of Lenia's creatures drift through one another, each in a layer with a rule of its own.
version: 2
title: Plankton
seed: {pattern: hydrogeminium, scale: 2, at: [-90, -10]}
world: {size: 384x216}
time: {from: 20, length: 8s, speed: 25, loop_fade: 1s}
canvas: {size: 1280x720}
style: {background: "#040814", relief: 0.7, glow: 0.2}
layers:
  - style.palette: ["#1f4fb2", "#9ff0f0", "#2cb4d0", "#1a6fb8"]
  - seed: {pattern: kronium, scale: 2, at: [80, -90]}
    style.palette: ["#5a26b0", "#f2c8ff", "#b070f0", "#7a3fd8"]
    blend: screen
  - seed: [{pattern: gyrorbium, scale: 2, at: [-150, -70]}, {pattern: gyrorbium, scale: 2, at: [120, 40], flip: x}]
    style.palette: ["#c01858", "#ff6d6d", "#ffe9b0"]
    blend: screen
  - seed: [{pattern: orbium, scale: 2, at: [-60, -100]}, {pattern: orbium, scale: 2, at: [10, 0]}]
    style.palette: ["#d0500c", "#ffb22e", "#fffbe0"]
    blend: screen
outputs: [plankton.mp4, plankton.png] # the film needs ffmpeg
