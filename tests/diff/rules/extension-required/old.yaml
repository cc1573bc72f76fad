format: 1
functions:
  blur: {extensions: [AVX2]}
