"""Collects the code that each argument's template adds to a call.

A call's code has parts, which are the fields of the classes here. A role's template defines a
macro, named after the field, for each part that it adds to. The macro takes `arg`, the argument's
view, and `path`, the module's `Paths`. Each line that it writes becomes one entry of the part.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from jinja2 import Environment, pass_environment
from msgspec import Struct

from bindsmith.backends.rust.argument_views import ArgumentView
from bindsmith.backends.rust.types import Paths


class WrapperParts(Struct, gc=False):
    #: What the user passes.
    parameter: list[str] = []
    #: Functions that the wrapper declares inside itself.
    declare: list[str] = []
    #: The first statements, which replace owners with their bare handles.
    unwrap: list[str] = []
    #: Statements that give up ownership of handles: just before the call, or once it has succeeded.
    hand_over: list[str] = []
    succeed: list[str] = []
    #: Statements for closures. `hold` runs before the rest of the wrapper. `settle` and `resume`
    #: run after it, however the call ends.
    hold: list[str] = []
    settle: list[str] = []
    resume: list[str] = []
    #: Statements before the call. Lengths come first, while slices are still slices.
    measure: list[str] = []
    prepare: list[str] = []
    #: Statements after those, for lengths that are computed from other arguments.
    compute: list[str] = []
    #: What C gets.
    passed: list[str] = []
    #: The call is repeated until these conditions hold, with these statements in between.
    is_settled: list[str] = []
    renew: list[str] = []
    #: Statements that read the call's outputs before those are given to owners.
    note: list[str] = []
    #: Statements that make owners. They run right after the call, before any early return.
    adopt: list[str] = []
    #: Method calls on the error of a failed call, which attach the call's outputs to it.
    failed: list[str] = []
    #: What the user gets.
    result_type: list[str] = []
    result: list[str] = []


class SlotParts(Struct, gc=False):
    #: What the trait's method takes and gives.
    trait_parameter: list[str] = []
    trait_result_type: list[str] = []
    #: Statements before the method is called. Outputs are zeroed before anything can fail.
    slot_clear: list[str] = []
    slot_prepare: list[str] = []
    #: The arguments that the method gets.
    slot_passed: list[str] = []
    #: The locals for the method's results, and the statements that hand those to C.
    slot_result: list[str] = []
    slot_give: list[str] = []


class ExportParts(SlotParts, gc=False):
    #: The first statements, which take over what must be freed however the call ends.
    slot_adopt: list[str] = []
    #: Statements that find the objects behind handles, and close those that are consumed.
    slot_take: list[str] = []
    #: The last statements of a call that has succeeded.
    slot_succeed: list[str] = []


@pass_environment
def wrapper_parts(
    environment: Environment, arguments: Iterable[ArgumentView], path: Paths
) -> Struct:
    return _gathered(WrapperParts, environment, tuple(arguments), path)


@pass_environment
def slot_parts(
    environment: Environment, arguments: Iterable[ArgumentView], path: Paths
) -> Struct:
    return _gathered(SlotParts, environment, tuple(arguments), path)


@pass_environment
def export_parts(
    environment: Environment, arguments: Iterable[ArgumentView], path: Paths
) -> Struct:
    return _gathered(ExportParts, environment, tuple(arguments), path)


@lru_cache(maxsize=4096)
def _gathered(
    kind: type[Struct],
    environment: Environment,
    arguments: tuple[ArgumentView, ...],
    path: Paths,
) -> Struct:
    """The parts of a whole call. Calls with equal arguments share them."""
    parts = kind()
    for argument in arguments:
        for name, lines in _written(environment, argument, path, kind):
            getattr(parts, name).extend(lines)
    return parts


@lru_cache(maxsize=4096)
def _written(
    environment: Environment,
    argument: ArgumentView,
    path: Paths,
    kind: type[Struct],
) -> list[tuple[str, list[str]]]:
    """The lines that one argument adds to each part. It is cached, as many arguments are alike."""
    return [
        (name, text.splitlines())
        for name, macro in _macros(environment, argument.template, kind)
        if (text := macro(argument, path))
    ]


@lru_cache(maxsize=64)
def _macros(
    environment: Environment, template: str, kind: type[Struct]
) -> list[tuple[str, Callable[[ArgumentView, Paths], str]]]:
    """Each part that a role's template has a macro for."""
    macros = vars(environment.get_template(f"rust/{template}.rs.j2").module)
    return [(name, macros[name]) for name in kind.__struct_fields__ if name in macros]
