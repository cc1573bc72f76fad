"""Planning the functions that a library exports: what their implementation receives and returns."""
