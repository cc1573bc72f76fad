format: 1
functions:
  draw: {symbol: draw_v2}
