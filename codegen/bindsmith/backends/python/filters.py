"""The filters that Python's templates use."""

from bindsmith.backends.python.text import docstring, indented, quoted

FILTERS = {"docstring": docstring, "indented": indented, "quoted": quoted}


def finish(path: str, text: str) -> str:
    """The templates give the final text."""
    return text
