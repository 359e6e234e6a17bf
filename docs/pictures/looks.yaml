version: 2
seed: {soup: {size: 15x15, seed: 3, symmetry: D4}}
time: {generation: 9}
canvas: {size: 200x200}
style: {palette: dusk, span: 4, trail: 2}
outputs:
  - {file: shape-square.png, set: {style.shape: square}}
  - {file: shape-rounded.png, set: {style.shape: rounded}}
  - {file: shape-circle.png, set: {style.shape: circle}}
  - {file: shape-diamond.png, set: {style.shape: diamond}}
  - {file: shape-blob.png, set: {style.shape: blob}}
  - {file: shape-hexagon.png, set: {style.shape: hexagon, rule: B2/S34H, seed.soup.symmetry: C2, time.generation: 3}}
  - {file: look-glow.png, set: {style: {shape: circle, glow: 0.7, palette: neon, trail: 0}}}
  - {file: look-pens.png, set: {style: {shape: blob, pens: [crimson, navy], trail: 0}}}
  - {file: look-neighbors.png, set: {style: {color_by: neighbors, span: null, trail: null}}}
  - {file: look-heat.png, set: {seed: r-pentomino, time.generation: 1103, style: {color_by: heat, palette: ember, span: null, trail: null}}}
  - {file: look-born.png, set: {seed: r-pentomino, time.generation: 1103, style: {color_by: born, palette: aurora, span: null, trail: null}}}
  - {file: look-spacetime.png, set: {seed: gosper-gun, time.generation: 58, style.spacetime: true}}
