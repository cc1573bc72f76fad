"""The Python function around a native call.

It is written from the roles of the parameters and compiled on first use, so it has a
real signature and does only what that call needs.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .definitions import Entry


class Source:
    """The pieces of a wrapper. `_r` is the return value; other locals are `_0`, `_n0`..."""

    def __init__(self, roles: list[Role], title: str) -> None:
        self.roles, self.title = roles, title
        self.params: list[tuple[str, bool]] = []
        self.before: list[str] = []
        #: Steps that need all of `before`.
        self.late: list[str] = []
        self.passed: list[str] = []
        self.after: list[str] = []
        #: Steps before an error is raised.
        self.undo: list[str] = []
        #: Each result, and whether it means anything after a failure.
        self.results: list[tuple[str, bool]] = []
        self.scope: dict[str, Any] = {}

    def known(self, value: object) -> str:
        name = f"_k{len(self.scope)}"
        self.scope[name] = value
        return name

    def fail_if(self, condition: str, error: Callable[..., Exception]) -> None:
        """`error` takes the return value, the call's name and the results."""
        results = "".join(f"{r if plain else None}, " for r, plain in self.results)
        steps = [
            *self.undo,
            f"raise {self.known(error)}(_r, {self.title!r}, ({results}))",
        ]
        self.after += [f"if {condition}:", *(f"    {step}" for step in steps)]


class Role:
    """What a parameter, or the return value, is to the user."""

    name = ""
    #: Its type in C.
    ctype: Any = None
    optional = False
    #: An implementation takes it as an argument, or gives it as a result.
    is_taken = True
    is_given = False

    def write(self, source: Source, position: int) -> None:
        """Add its steps to the wrapper."""
        raise NotImplementedError

    def local(self, position: int) -> str:
        """The wrapper's variable that holds a pointer or a handle that was passed."""
        return f"_{position}"

    def receive(self, value: Any, call: Any) -> Any:
        """What an implementation gets for C's argument. A pointer is its address."""
        return value

    def deliver(self, result: Any, room: Any, call: Any) -> Any:
        """The ctypes object that C gets for an implementation's result."""
        raise NotImplementedError

    def position_of(self, name: str, roles: list[Role]) -> int:
        return [role.name for role in roles].index(name)


def wrap(
    entry: Entry,
    roles: list[Role],
    native: Any,
    owner: str = "",
    slot: int = 0,
    variadic: bool = False,
) -> Any:
    """The last role is that of the return value. With an `owner`, it is a method."""
    title = f"{owner}.{entry.name}" if owner else entry.name
    source = Source(roles, title)
    for position, role in enumerate(roles):
        role.write(source, position)
    params: list[str] = []
    is_trailing = not variadic
    for name, optional in reversed(source.params):
        is_trailing &= optional
        params.insert(0, f"{name}=None" if is_trailing else name)
    passed, callee = source.passed, "_f.call"
    if owner:
        params, passed = ["self", *params], ["self._this", *passed]
        # A plain dict is much quicker to index than the method, which is a subclass.
        callee, bound = "_r", source.known({})
        source.late += [
            f"try: _r = {bound}[self._vtable[{slot}]]",
            f"except KeyError: _r = {bound}[self._vtable[{slot}]] = _f[self._vtable[{slot}]]",
        ]
    if variadic:
        params.append("*_values")
        passed.append("*_values")
    results = ", ".join(result for result, _ in source.results)
    call = f"_r = {callee}({', '.join(passed)})"
    steps = [*source.before, *source.late, call, *source.after, f"return {results}"]
    text = "\n    ".join([f"def _call({', '.join(params)}):", *steps])
    scope = {**source.scope, "_f": native, "__name__": entry.module}
    exec(compile(text, f"<{entry.module}.{title}>", "exec"), scope)
    wrapper = scope["_call"]
    wrapper.__code__ = wrapper.__code__.replace(co_name=entry.name)
    wrapper.__name__, wrapper.__qualname__ = entry.name, title
    wrapper.__doc__, wrapper._native_ = entry.builder.__doc__, native
    reason = entry.options.get("deprecated")
    return wrapper if reason is None else _warning(wrapper, reason)


def _warning(wrapper: Any, reason: str) -> Any:
    from functools import wraps
    from warnings import warn

    message = f"{wrapper.__qualname__} is deprecated. {reason}".strip()

    @wraps(wrapper)
    def deprecated(*values: Any, **keywords: Any) -> Any:
        warn(message, DeprecationWarning, stacklevel=2)
        return wrapper(*values, **keywords)

    return deprecated
