version: 1
seed: {pattern: glider, color: red}
style: {color_by: age}