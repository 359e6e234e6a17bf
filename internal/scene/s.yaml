version: 2
seed: glider
style: {solid: history}
camera: {tilt: 90}