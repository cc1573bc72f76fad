"""Turns an exception in a user's template into a message with its place."""

from collections.abc import Container, Iterable, Mapping
from functools import partial
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2.defaults import DEFAULT_NAMESPACE
from jinja2.utils import missing

from bindsmith.backends.package import File
from bindsmith.model.diagnostics import Diagnostic, did_you_mean


class _NoSuchName(jinja2.UndefinedError):
    """An undefined name. `owner` is the object that lacks it, or `missing` for a variable."""

    def __init__(self, name: str, owner: object, message: str) -> None:
        super().__init__(message)
        self.name, self.owner = name, owner


class Unknown(jinja2.StrictUndefined):
    """An undefined value. Using it raises an error that records where the name was sought."""

    def __init__(
        self, hint: str | None = None, obj: Any = missing, name: Any = None, **rest: Any
    ) -> None:
        if hint is None:
            rest["exc"] = partial(_NoSuchName, str(name), obj)
        super().__init__(hint, obj, name, **rest)


class AbsentKey(jinja2.Undefined):
    """A key that plain data omits because it has its default value.

    It is false and empty, but printing it is an error.
    """

    def __init__(self, owner: object, key: object) -> None:
        super().__init__(None, owner, str(key), partial(_NoSuchName, str(key), owner))  # type: ignore[arg-type]

    def __str__(self) -> str:
        self._fail_with_undefined_error()


def explain(
    error: Exception,
    file: File,
    user_files: Container[str],
    environment: jinja2.Environment,
) -> Diagnostic:
    """Make a diagnostic that points at the innermost line of a user's template in the traceback."""
    frames = list(walk_tb(error.__traceback__))
    own = [(f, line) for f, line in frames if f.f_code.co_filename in user_files]
    blamed = own or [(f, n) for f, n in frames if f.f_code.co_filename.endswith(".j2")]
    if not blamed:
        return Diagnostic(*_wording(error, (), environment), file.template)
    frame, line = blamed[-1]
    # jinja puts the variables that a template sees into its frame.
    variables = frame.f_locals.keys() - DEFAULT_NAMESPACE.keys() - {"super"}
    message, hint = _wording(error, variables, environment)
    return Diagnostic(message, hint, frame.f_code.co_filename, line, 1)


def _wording(
    error: Exception, variables: Iterable[str], environment: jinja2.Environment
) -> tuple[str, str]:
    match error:
        case RecursionError():
            hint = (
                "only a template that replaces a built-in one can extend its own name"
            )
            return "templates or macros call each other without end", hint
        case jinja2.TemplateNotFound():
            name, hint = str(error.name), "give its path from the top of the folder"
            known = environment.list_templates()
            return f"there is no template `{name}`", did_you_mean(name, known, hint)
        case _NoSuchName(name=name, owner=owner) if owner is missing:
            return f"`{name}` is not defined", _choices(name, variables)
        case _NoSuchName(name=name, owner=Mapping() as owner):
            subject = f"`{owner['name']}`" if "name" in owner else "this"
            keys = list(map(str, owner))
            advice = (
                f"it has {', '.join(keys[:12])}{' and more' if keys[12:] else ''}. "
            )
            advice += "Test a key that may be absent with `if`, or use `default`"
            hint = did_you_mean(name, keys, advice)
            return f"{subject} has no key `{name}`", hint
        case _NoSuchName(name=name, owner=owner):
            public = (each for each in dir(owner) if not each.startswith("_"))
            return f"a `{type(owner).__name__}` has no `{name}`", _choices(name, public)
    return str(error), ""


def _choices(name: str, known: Iterable[str]) -> str:
    names = sorted(known)
    return did_you_mean(name, names, f"use {', '.join(names)}" if names else "")
