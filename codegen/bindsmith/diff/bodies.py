"""Comparing the bodies of two versions of a function."""

from msgspec.structs import astuple

from bindsmith.diff.context import DiffContext
from bindsmith.diff.rules import compatible, source
from bindsmith.diff.side import Side
from bindsmith.diff.words import code
from bindsmith.model.expressions import Expression, spell_expression, with_names
from bindsmith.model.items import Function
from bindsmith.passes.macros import typed as t


def compare_bodies(context: DiffContext, old: Function, new: Function) -> list[str]:
    """Compare two bodies. Return the names of the attributes that were compared."""
    if old.body is None or new.body is None:
        if old.body != new.body:
            # If the function also gains or loses a symbol, that is reported separately.
            text = "gains a body" if old.body is None else "loses its body"
            context.note(compatible.ANNOTATION_CHANGED, new, "", text)
    elif _by_position(old, old.body) != _by_position(new, new.body):
        before, after = (code(spell_expression(b)) for b in (old.body, new.body))
        is_same = _meaning(old, context.old, context) == _meaning(
            new, context.new, context
        )
        rule = compatible.ANNOTATION_CHANGED if is_same else source.BODY_CHANGED
        context.note(rule, new, "", f"changes its body from {before} to {after}")
    return ["body"]


def _by_position(function: Function, body: Expression) -> Expression:
    """The body with each parameter's name replaced by its position."""
    positions = {param.name: str(n) for n, param in enumerate(function.params)}
    return with_names(body, lambda name: positions.get(name, name))


def _meaning(function: Function, side: Side, context: DiffContext) -> object:
    """Reduce a body to what it computes, ignoring the names of types, constants and callees."""

    def plain(node: t.Value) -> object:
        type_ = node.type.kind, node.type.bits, node.type.is_signed
        match node:
            case t.Integer() | t.NamedInteger() | t.Size():
                return type_, node.value
            case t.Invoke(_, callee, arguments):
                return callee.symbol or callee.name, *map(plain, arguments)
            case t.Load():
                return type_, plain(node.pointer), node.offset
            case t.Convert(_, t.NamedInteger() as named) if node.type.is_integer:
                return type_, node.type.wrapped(named.value)
        parts = (plain(p) if isinstance(p, t.Value) else p for p in astuple(node)[1:])
        return type(node), type_, *parts

    return plain(side.model.body_of(context.variant(function, side), context.target))
