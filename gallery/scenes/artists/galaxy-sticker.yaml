# Kok's galaxy as a seamless loop with no background, for any web page.
version: 2
title: Galaxy
seed: galaxy
time: {to: loop, speed: 2, fps: 25}
canvas: {size: 480x480}
style: {palette: ["#ff9f43", "#ee3f7c", "#7048e8"], span: 4, trail: 0, shape: blob, gap: 0.2, tween: true, background: transparent}
outputs: [galaxy-sticker.apng, galaxy-sticker.webm, galaxy-sticker.cells] # the .webm needs ffmpeg
