version: 2
seed: glider
style: {solid: history}
animate: {style.solid: {0: height, 3: height}}