version: 2
seed: glider
style: {solid: history}
overlays: [{axes: true}]