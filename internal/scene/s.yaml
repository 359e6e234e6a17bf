version: 1
seed: {text: Hi, height: 20}