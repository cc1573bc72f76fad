format: 1
headers: [shapes.h]
functions:
  draw: {inline: true, params: [x: f64]}
