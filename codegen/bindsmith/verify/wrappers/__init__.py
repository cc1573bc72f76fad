"""Checking the layer that users call.

contracts.py says what each wrapper promises, and trials.py makes calls that try it. A
language's driver makes them as a user would, into the callees of the raw calls.
"""
