format: 1
functions:
  blur: {extensions: [+avx2, AVX512F]}
