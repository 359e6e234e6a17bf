version: 1
seed: glider
animate: {style.background: {0: red, 1: transparent}}