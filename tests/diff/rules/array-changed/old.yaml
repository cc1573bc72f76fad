format: 1
functions:
  blur: {params: [image: {type: f32*, shape: [64, 64]}]}
