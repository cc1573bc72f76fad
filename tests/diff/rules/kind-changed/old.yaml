format: 1
aliases:
  Window: void*
