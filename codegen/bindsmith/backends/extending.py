"""Implements `{% extends %}` for an override that extends the template that it replaces.

Jinja's inheritance replaces only blocks, and silently drops everything else. Here the whole
original is a block too, a macro replaces the original's macro of that name, and any part that would
be dropped is an error.
"""

from collections.abc import Collection, Iterator
from functools import partial

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context

from bindsmith.model.diagnostics import Diagnostic, did_you_mean

#: The block that holds all of a built-in template's text.
_WHOLE = "content"
#: With this prefix, the name of a replaced macro refers to the original macro.
_ORIGINAL = "_original_"


class _WholeText(partial[Iterator[str]]):
    """Renders a built-in template, as its block `content`."""


def extends_tag(tree: nodes.Template, name: str) -> nodes.Extends | None:
    """The `extends` tag that names the template `name`, or None."""
    tags = (node for node in tree.body if isinstance(node, nodes.Extends))
    return next((tag for tag in tags if tag.template == nodes.Const(name)), None)


def replace_macros(override: nodes.Template, original: nodes.Template) -> None:
    """Edit both trees so that the override's macros replace the original's.

    Inside such a macro, `super` calls the macro that it replaced.
    """
    originals = _macros(original)
    for name, macro in _macros(override).items():
        if name in originals:
            originals[name].name = _ORIGINAL + name
            for use in macro.find_all(nodes.Name):
                use.name = _ORIGINAL + name if use.name == "super" else use.name


def wrap_in_block(template: jinja2.Template) -> None:
    """Makes a template's whole text a block, so that any override has a `super()`."""
    if _WHOLE in template.blocks:
        return
    whole = template.blocks[_WHOLE] = _WholeText(template.root_render_func)

    def render(context: Context) -> Iterator[str]:
        # A built-in template that extends this one is already running, so start after it.
        chain = context.blocks[_WHOLE]
        start = chain.index(whole)
        while start and not isinstance(chain[start - 1], _WholeText):
            start -= 1
        return chain[start](context)

    template.root_render_func = render


def lost_parts(
    override: nodes.Template,
    tag: nodes.Extends,
    original: nodes.Template,
    blocks: Collection[str],
    file: str,
) -> Iterator[Diagnostic]:
    """Reports the parts of an override that would have no effect.

    `blocks` are those of the original, and of any template that it extends.
    """
    known, macros = sorted({_WHOLE, *blocks}), _macros(original)
    used = {use.name for use in override.find_all(nodes.Name)}
    for output in override.find_all(nodes.Output):
        for part in output.nodes:
            if isinstance(part, nodes.Name) and part.name == "super":
                message = "`super` prints the original only if it is called"
                yield Diagnostic(message, "write `super()`", file, part.lineno, 1)
    for node in _outside_blocks(override.body[override.body.index(tag) + 1 :]):
        if isinstance(node, nodes.Block) and node.name not in known:
            message = f"the built-in template has no block `{node.name}`"
            hint = did_you_mean(node.name, known, f"use {', '.join(known)}")
            yield Diagnostic(message, hint, file, node.lineno, 1)
        elif isinstance(node, nodes.Macro) and node.name not in {*macros, *used}:
            message = f"the built-in template has no macro `{node.name}`"
            hint = did_you_mean(
                node.name, macros, "call it, or move it to another file"
            )
            yield Diagnostic(message, hint, file, node.lineno, 1)
        elif isinstance(node, nodes.Output) and (line := _first_printed_line(node)):
            message = "after `extends`, text outside a block is never printed"
            hint = f"put it in `{{% block {_WHOLE} %}}`, beside `{{{{ super() }}}}`"
            yield Diagnostic(message, hint, file, line, 1)


def _macros(tree: nodes.Template) -> dict[str, nodes.Macro]:
    return {node.name: node for node in tree.body if isinstance(node, nodes.Macro)}


def _outside_blocks(body: list[nodes.Node]) -> Iterator[nodes.Node]:
    for node in body:
        yield node
        if isinstance(node, nodes.If | nodes.For | nodes.With):
            yield from _outside_blocks(list(node.iter_child_nodes()))


def _first_printed_line(output: nodes.Output) -> int | None:
    """The first line on which the node prints something other than white space, or None."""
    for part in output.nodes:
        if not isinstance(part, nodes.TemplateData):
            return part.lineno
        if text := part.data.lstrip():
            return part.lineno + part.data.removesuffix(text).count("\n")
    return None
