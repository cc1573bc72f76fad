"""Lays a user's folder of templates over the built-in ones.

Where an override extends, includes or imports its own name, it gets the built-in template.
"""

from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes

from bindsmith.model.diagnostics import BindsmithError, Diagnostic, did_you_mean

#: Put before a template's name, it passes over the user's folder.
_BUILT_IN = "built-in:"
#: The block that holds all of a built-in template's text.
_WHOLE = "content"


class LayeredLoader(jinja2.BaseLoader):
    def __init__(self, built_in: Path, overrides: Path | None) -> None:
        folders = [overrides, built_in] if overrides else [built_in]
        self._built_in = jinja2.FileSystemLoader(built_in, encoding="utf-8-sig")
        self._layered = jinja2.FileSystemLoader(folders, encoding="utf-8-sig")
        self._built_in_folder, self._overrides = built_in, overrides
        #: The user's files that were read, as tracebacks name them.
        self.user_files: set[str] = set()

    def name_meant(self, name: str, asker: str) -> str:
        """The template to load where the template `asker` writes `name`."""
        return _BUILT_IN + name if name == asker and self._replaces(name) else name

    def list_templates(self) -> list[str]:
        return self._layered.list_templates()

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        if template.startswith(_BUILT_IN):
            name = template.removeprefix(_BUILT_IN)
            return self._built_in.get_source(environment, name)
        if not (path := self._users_file(template)):
            return self._built_in.get_source(environment, template)
        try:
            found = self._layered.get_source(environment, template)
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            fault = Diagnostic(
                "this is not UTF-8", "save it as UTF-8", str(path), line, 1
            )
            raise BindsmithError([fault]) from None
        self.user_files.add(found[1])
        return found

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        template = super().load(environment, name, globals)
        if name.startswith(_BUILT_IN):
            _wrap_in_block(template)
        elif self._replaces(name):
            source, file, _ = self.get_source(environment, name)
            body = _after_extends(environment.parse(source), name)
            if body and (faults := list(self._unused(body, name, file, environment))):
                raise BindsmithError(faults)
        return template

    def _users_file(self, name: str) -> Path | None:
        path = self._overrides and self._overrides / name.lstrip("/")
        return path if path and path.is_file() else None

    def _replaces(self, name: str) -> bool:
        return bool(self._users_file(name)) and (self._built_in_folder / name).is_file()

    def _unused(
        self,
        body: list[nodes.Node],
        name: str,
        file: str,
        environment: jinja2.Environment,
    ) -> Iterator[Diagnostic]:
        """Reports the parts of an extending template that jinja would drop in silence."""
        blocks = {_WHOLE, *self._blocks_of(_BUILT_IN + name, environment)}
        for node in _outside_blocks(body):
            if isinstance(node, nodes.Block) and node.name not in blocks:
                message = f"the built-in `{name}` has no block `{node.name}`"
                hint = did_you_mean(
                    node.name, blocks, f"use {', '.join(sorted(blocks))}"
                )
                yield Diagnostic(message, hint, file, node.lineno, 1)
            elif isinstance(node, nodes.Output) and (line := _first_printed_line(node)):
                message = "after `extends`, text outside a block is never printed"
                hint = f"put it in `{{% block {_WHOLE} %}}`, beside `{{{{ super() }}}}`"
                yield Diagnostic(message, hint, file, line, 1)

    def _blocks_of(self, name: str, environment: jinja2.Environment) -> Iterator[str]:
        """The blocks of a template, and of those that it extends."""
        tree = environment.parse(self.get_source(environment, name)[0])
        yield from (block.name for block in tree.find_all(nodes.Block))
        for extends in tree.find_all(nodes.Extends):
            if isinstance(extends.template, nodes.Const):
                parent = self.name_meant(extends.template.value, name)
                yield from self._blocks_of(parent, environment)


def _wrap_in_block(template: jinja2.Template) -> None:
    """Makes a template's whole text a block, so that any override has a `super()`."""
    if _WHOLE not in template.blocks:
        template.blocks[_WHOLE] = template.root_render_func
        template.root_render_func = lambda context: context.blocks[_WHOLE][0](context)


def _after_extends(tree: nodes.Template, name: str) -> list[nodes.Node]:
    """What follows `{% extends name %}`, or nothing if the template has no such tag."""
    for position, node in enumerate(tree.body):
        if isinstance(node, nodes.Extends) and node.template == nodes.Const(name):
            return tree.body[position + 1 :]
    return []


def _outside_blocks(body: list[nodes.Node]) -> Iterator[nodes.Node]:
    for node in body:
        yield node
        if isinstance(node, nodes.If | nodes.For | nodes.With):
            yield from _outside_blocks(list(node.iter_child_nodes()))


def _first_printed_line(output: nodes.Output) -> int | None:
    """The line on which it first prints more than white space, if it does."""
    for part in output.nodes:
        if not isinstance(part, nodes.TemplateData):
            return part.lineno
        if text := part.data.lstrip():
            return part.lineno + part.data.removesuffix(text).count("\n")
    return None
