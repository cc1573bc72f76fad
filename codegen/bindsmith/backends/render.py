"""Rendering a back end's files through jinja2."""

from collections.abc import MutableMapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import jinja2

from bindsmith.backends import LANGUAGES, direct_code
from bindsmith.backends.overrides import LayeredLoader
from bindsmith.backends.package import NOTICE, File
from bindsmith.backends.template_errors import AbsentKey, Unknown, explain
from bindsmith.model.diagnostics import BindsmithError, Diagnostic

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the templates in the package; a checkout, beside the source root.
TEMPLATES = (
    _PACKAGE / "templates"
    if (_PACKAGE / "templates").is_dir()
    else _PACKAGE.parents[1] / "templates"
)


class _Bytecode(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _bytecode_cache(is_direct: bool) -> _Bytecode | None:
    """A cache of compiled templates in the temporary folder, or None if it cannot be made."""
    try:
        # jinja notices a changed template, but not a changed code generator.
        compiler = (
            crc32(Path(direct_code.__file__).read_bytes()) if is_direct else "jinja"
        )
        return _Bytecode(pattern=f"bindsmith-{compiler}-%s.cache")
    except (OSError, RuntimeError):
        return None


@cache
def _filters_of(folder: str) -> ModuleType | None:
    """The `filters` module of the back end whose templates are in this folder, or None.

    The module's `FILTERS` maps names to jinja filters. It may also have a function `laid_out`,
    which formats each rendered file. That function gets the path, the text, and the lines of the
    user's templates, which it must not break.
    """
    name = f"bindsmith.backends.{folder}.filters"
    return import_module(name) if folder in LANGUAGES and find_spec(name) else None


class _Environment(jinja2.Environment):
    loader: LayeredLoader

    def join_path(self, template: str, parent: str) -> str:
        return self.loader.name_meant(template, parent)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Merge the globals once. jinja's own chain of tables is merged for each `include`."""
        return dict(super().make_globals(d))


class _PlainDataEnvironment(_Environment):
    """Looks up keys before methods, since the data has keys named `items` and `values`."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        is_method = attribute in ("items", "keys", "get")
        if type(obj) is dict and (attribute in obj or not is_method):
            return self.getitem(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if type(obj) is not dict:
            return super().getitem(obj, argument)
        return obj[argument] if argument in obj else AbsentKey(obj, argument)


class Renderer:
    """Renders files from the built-in templates, or from the user's that replace them."""

    _ENVIRONMENT = _Environment

    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides
        self._loader = LayeredLoader(TEMPLATES, overrides)
        is_direct = overrides is None
        self._environment = self._ENVIRONMENT(
            loader=self._loader,
            undefined=Unknown,
            bytecode_cache=_bytecode_cache(is_direct),
            auto_reload=False,
            cache_size=-1,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        if is_direct:
            self._environment.code_generator_class = direct_code.DirectCodeGenerator
        self._environment.globals.update(notice=NOTICE, verbatim=self._verbatim)

    def _verbatim(self, name: str) -> str:
        """The text of a file that is copied and not rendered, such as a runtime file."""
        return str(self._loader.get_source(self._environment, name)[0])

    def render(self, file: File) -> str:
        try:
            if not file.template.endswith(".j2"):
                return self._verbatim(file.template)
            if filters := _filters_of(file.template.partition("/")[0]):
                self._environment.filters.update(filters.FILTERS)
            text = self._environment.get_template(file.template).render(file.context)
            if laid_out := getattr(filters, "laid_out", None):
                return str(laid_out(file.path, text, self._loader.user_lines))
            return text
        except jinja2.TemplateSyntaxError as error:
            where = error.filename or file.template
            raise BindsmithError(
                [Diagnostic(str(error.message), "", where, error.lineno, 1)]
            ) from error
        except Exception as error:
            if self._overrides is None or isinstance(error, BindsmithError):
                raise
            fault = explain(error, file, self._loader.user_files, self._environment)
            raise BindsmithError([fault]) from error


class PlainDataRenderer(Renderer):
    """Renders the user's templates that are given `plain_view`."""

    _ENVIRONMENT = _PlainDataEnvironment
