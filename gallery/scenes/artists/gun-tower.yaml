# Gosper's gun as a sculpture: time runs upward, and each glider leaves as a beam.
version: 2
title: Gun tower
seed: gosper-gun
time: {to: 164}
canvas: {size: 1600x2000}
camera: {fit: all, tilt: 66, turn: -25}
style: {solid: history, depth: 0.5, color_by: born, palette: ["#1d3557", "#2a9d8f", "#e9c46a", "#e76f51"], background: "#f1ebe0"}
outputs: [gun-tower.png, {file: gun-tower.stl, cell: 2mm}]
