format: 1
functions:
  draw: {params: [count: {type: u32*, dir: out}]}
