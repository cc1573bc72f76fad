"""Loads templates from a user's folder first, and from the built-in ones otherwise.

An override that extends, includes or imports its own name gets the built-in template.
"""

from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import nodes

from bindsmith.backends import extending
from bindsmith.model.diagnostics import BindsmithError, Diagnostic

#: A template name with this prefix skips the user's folder.
_BUILT_IN = "built-in:"
#: Like `_BUILT_IN`, but for the copy of the original whose macros an override has replaced.
_EXTENDED = "extended:"


class LayeredLoader(jinja2.BaseLoader):
    def __init__(self, built_in: Path, overrides: Path | None) -> None:
        folders = [overrides, built_in] if overrides else [built_in]
        self._built_in = jinja2.FileSystemLoader(built_in, encoding="utf-8-sig")
        self._layered = jinja2.FileSystemLoader(folders, encoding="utf-8-sig")
        self._built_in_folder, self._overrides = built_in, overrides
        self._extended: dict[str, jinja2.Template] = {}
        #: The user's files that were read, as tracebacks name them.
        self.user_files: set[str] = set()
        #: The lines of those files, without their indentation.
        self.user_lines: set[str] = set()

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
        self.user_lines.update(line.lstrip(" ") for line in found[0].split("\n"))
        return found

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        template = self._extended.get(name)
        if template is None and self._replaces(name):
            template = self._load_extending(name, environment)
        if template is None:
            template = super().load(environment, name, globals)
        if name.startswith((_BUILT_IN, _EXTENDED)):
            extending.wrap_in_block(template)
        return template

    def _load_extending(
        self, name: str, environment: jinja2.Environment
    ) -> jinja2.Template | None:
        """Loads an override, if it extends the template that it replaces."""
        override, file = self._parse(name, environment)
        if not (tag := extending.extends_tag(override, name)):
            return None
        original, original_file = self._parse(_BUILT_IN + name, environment)
        blocks = list(self._blocks_of(_BUILT_IN + name, environment))
        if faults := list(extending.lost_parts(override, tag, original, blocks, file)):
            raise BindsmithError(faults)
        extending.replace_macros(override, original)
        parent = _EXTENDED + name
        tag.template = nodes.Const(parent, lineno=tag.lineno, environment=environment)
        self._extended[parent] = _compile(original, parent, original_file, environment)
        return _compile(override, name, file, environment)

    def _users_file(self, name: str) -> Path | None:
        path = self._overrides and self._overrides / name.lstrip("/")
        return path if path and path.is_file() else None

    def _replaces(self, name: str) -> bool:
        return bool(self._users_file(name)) and (self._built_in_folder / name).is_file()

    def _parse(
        self, name: str, environment: jinja2.Environment
    ) -> tuple[nodes.Template, str]:
        source, file, _ = self.get_source(environment, name)
        return environment.parse(source, name, file), file

    def _blocks_of(self, name: str, environment: jinja2.Environment) -> Iterator[str]:
        """The blocks of a template, and of those that it extends."""
        tree = self._parse(name, environment)[0]
        yield from (block.name for block in tree.find_all(nodes.Block))
        for extends in tree.find_all(nodes.Extends):
            if isinstance(extends.template, nodes.Const):
                parent = self.name_meant(extends.template.value, name)
                yield from self._blocks_of(parent, environment)


def _compile(
    tree: nodes.Template, name: str, file: str, environment: jinja2.Environment
) -> jinja2.Template:
    code = environment.compile(tree, name, file)
    return jinja2.Template.from_code(environment, code, environment.make_globals(None))
