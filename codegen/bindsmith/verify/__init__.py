"""Holding bindings against the C compiler.

facts.py and calls.py say what is checked, truth/ gets the compiler's answers,
languages/ gets those of the bindings, and check.py compares them.
wrappers/ tries the layer that users call.
"""
