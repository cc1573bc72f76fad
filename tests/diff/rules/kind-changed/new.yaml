format: 1
handles:
  Window: void*
