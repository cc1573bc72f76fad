"""Functions that have a `body`, as a header's function-like macros do."""
