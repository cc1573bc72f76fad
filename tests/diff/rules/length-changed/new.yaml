format: 1
functions:
  sum: {params: [p: {type: const u32*, byte_length: n}, n: u32]}
