# A long exposure of the acorn's 5,206 generations, for an A3 print.
version: 2
title: Acorn
seed: acorn
time: {to: 5206}
canvas: {size: A3, margin: 20mm}
camera: {fit: ash} # leaves out the gliders that fly away
style: {color_by: heat, palette: ember, gap: 0}
outputs: [acorn-exposure.png, acorn-exposure.rle]
