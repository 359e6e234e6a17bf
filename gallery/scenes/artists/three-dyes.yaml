# Three mazes grow until they meet. Each cell takes its colour from its parents.
version: 2
title: Three dyes
seed:
  - {soup: {size: 16x16, density: 0.5, seed: 3}, at: [-56, -25], color: "#f2b134"}
  - {soup: {size: 16x16, density: 0.5, seed: 5}, at: [-8, 12], color: "#e4405f"}
  - {soup: {size: 16x16, density: 0.5, seed: 8}, at: [40, -22], color: "#2aa7c9"}
rule: Maze
world: {size: 128x72, edges: dead}
time: {to: 239, speed: 25, pauses: [{generation: 239, for: 2s}]}
canvas: {size: 1280x720}
style: {shape: blob, background: "#12101a", trail: 0}
outputs: [three-dyes.gif, three-dyes.png]
