"""Checking the wrappers, which are the layer that users call.

contracts.py says what each wrapper promises, and trials.py plans calls that test it. A
language's driver makes those calls as a user would. They reach the same callees as raw
calls.
"""
