"""Documentation as Doxygen reads it. Markdown and plain text both stay as they were written."""

from collections.abc import Sequence

from bindsmith.model.items import Node, Routine

_DIRECTIONS = {None: "", "in": "[in]", "out": "[out]", "inout": "[in,out]"}


def doc_of(node: Node) -> str:
    """A node's documentation, or an empty string if that is blank."""
    return "" if node.doc.isspace() else node.doc


def routine_doc(routine: Routine, names: Sequence[str]) -> str:
    """A routine's documentation, with a `@param` for each parameter. `names` are their C names."""
    params = [
        f"@param{_DIRECTIONS[param.direction]} {name} {_hanging(param.doc)}"
        for param, name in zip(routine.params, names, strict=True)
        if doc_of(param)
    ]
    return paragraphs(routine.doc, "\n".join(params))


def paragraphs(*texts: str) -> str:
    return "\n\n".join([text.rstrip() for text in texts if text.strip()])


def _hanging(text: str) -> str:
    """Indent every line but the first, by too little for Markdown to see a code block."""
    return "\n  ".join(text.strip().splitlines())
