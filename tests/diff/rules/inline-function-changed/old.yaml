format: 1
headers: [shapes.h]
functions:
  draw: {inline: true, params: [x: i32]}
