"""Documentation as Doxygen reads it. Markdown and plain text both stay as they were written."""

from collections.abc import Sequence

from bindsmith.model.items import Node, Routine

_DIRECTIONS = {None: "", "in": "[in]", "out": "[out]", "inout": "[in,out]"}


def doc_of(node: Node) -> str:
    """Its documentation, or nothing if that is blank."""
    return "" if node.doc.isspace() else node.doc


def routine_doc(routine: Routine, names: Sequence[str]) -> str:
    """Its documentation and that of its parameters, which C calls `names`."""
    params = [
        f"@param{_DIRECTIONS[param.direction]} {name} {_hanging(param.doc)}"
        for param, name in zip(routine.params, names, strict=True)
        if doc_of(param)
    ]
    return paragraphs(routine.doc, "\n".join(params))


def paragraphs(*texts: str) -> str:
    return "\n\n".join([text.rstrip() for text in texts if text.strip()])


def _hanging(text: str) -> str:
    """Indents the later lines, by less than would make them a block of code."""
    return "\n  ".join(text.strip().splitlines())
