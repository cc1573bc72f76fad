"""The C extension of `--python-extension`.

A compiled call is built from the same view as its Python wrapper. It converts the usual
arguments in C. Given any other argument, it falls back to the wrapper, before it has called
the library.
"""
