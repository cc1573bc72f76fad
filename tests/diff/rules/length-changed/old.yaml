format: 1
functions:
  sum: {params: [p: {type: const u32*, length: n}, n: u32]}
