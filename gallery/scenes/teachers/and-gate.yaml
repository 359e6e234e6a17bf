# A slide of an AND gate made of three glider guns, whose labels find their own places.
version: 2
title: An AND gate
alt: Three glider guns. The stream from the control gun is stopped by A's, so B's gets through to the output.
seed:
  - {pattern: gosper-gun, at: [0, 0]}
  - {pattern: gosper-gun, at: [-45, 45]}
  - {pattern: gosper-gun, flip: x, at: [77, 1]}
time: {generation: 420}
canvas: {size: 1080p}
camera: {region: [-78, -14, 220, 124]}
style: {palette: lecture}
overlays:
  - {text: "A AND B: the output has gliders only if both guns fire", place: above}
  - {label: Input A, box: [-1, -1, 38, 13]}
  - {label: Input B, box: [-46, 44, 38, 13]}
  - {label: Control, box: [76, 0, 38, 13]}
  - {label: A stops the control stream, arrow: [56, 42]}
  - {label: "Without A, it would stop B here", arrow: [11, 87]}
  - {label: Output, at: [26, 102]}
outputs: [and-gate.png, and-gate.pdf]
