"""The steps between reading and rendering.

None depends on an output language or a particular API.
"""
