version: 1
seed: {text: O, height: 40}