# One small seed under eight families of rule.
version: 2
title: One seed, eight kinds of rule
seed: {soup: {size: 12x12, density: 0.5, symmetry: D8, seed: 7}}
time: {generation: 20}
canvas: {size: 1800x1150}
camera: {region: [-28, -28, 56, 56]}
style: {palette: neon, trail: 0}
panels:
  - {title: Life-like, rule: Serviettes}
  - {title: Von Neumann, rule: Fredkin}
  - {title: Isotropic, rule: B2-a3/S12}
  - {title: Born from nothing, rule: B0123/S01234678}
  - {title: Generations, rule: Fireworks}
  - {title: Larger than Life, rule: "R2,C0,M1,S5..11,B6..8,NM"}
  - {title: Weighted, rule: {weights: [[1, 2, 1], [2, 0, 2], [1, 2, 1]], birth: [2, 6], survival: [3..5]}}
  - title: Any table at all # this one spreads only right and down
    rule: MAPAAD/////AAAAAP////8AAP//AAAAAP////8AAAAA/////wAAAAD/////AAAAAP//AAD/////AAAAAP////8AAA
outputs: [rule-families.png]
