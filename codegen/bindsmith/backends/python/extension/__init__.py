"""The C extension of `--python-extension`.

A compiled call is made from the same view as its Python wrapper. It takes the usual
arguments itself, and hands any others to the wrapper before it calls C.
"""
