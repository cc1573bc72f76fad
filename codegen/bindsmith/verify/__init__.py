"""Checking bindings against the C compiler.

facts.py and calls.py list what is checked, truth/ gets the C compiler's answers,
languages/ gets the bindings' answers, and check.py compares them. wrappers/ tests the
layer that users call, and macros/ tests functions that have a body.

A *fact* is a question that needs no call, such as a field's offset, and a *probe* is
generated code that answers facts. The *truth* is the C compiler's side of a check. A
*callee* is a generated C function that stands in for the library's, and a *driver* is
generated code that calls it through the bindings. The *runner* is the process that
connects the two. A *trial* is one call of a wrapper or a macro, and an *image* is the
bytes of a value.
"""
