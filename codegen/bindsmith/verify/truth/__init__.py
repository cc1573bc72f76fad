"""What bindings are checked against: the input header, or C written from the description.

No back end's code is used here, so a bug in a back end cannot appear on both sides.
"""
