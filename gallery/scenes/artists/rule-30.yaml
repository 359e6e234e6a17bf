# Rule 30 from a single cell: order on the left, and chaos on the right.
version: 2
title: Rule 30
seed: {cells: "o!", at: [0, 0]}
rule: Rule 30
time: {generation: 95}
canvas: {size: 60x32cm, margin: 2cm, dpi: 150}
style: {palette: riso, span: 95, curve: linear, shape: blob, gap: 0.2, trail: 0}
outputs: [rule-30.png, rule-30.pdf]
