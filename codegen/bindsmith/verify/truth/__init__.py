"""What bindings are held against: the input header, or C written from the description.

No back end's code is used here, so a fault of one cannot be on both sides.
"""
