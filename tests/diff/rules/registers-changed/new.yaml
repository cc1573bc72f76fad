format: 1
unions:
  Point:
    fields: [x: f32, y: f32, bits: u32]
functions:
  draw: {params: [at: Point]}
