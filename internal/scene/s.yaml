version: 1
seed: glider
animate: {style.glow: {0: 0.1, 9: 1}}