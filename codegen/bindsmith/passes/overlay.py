"""Applying an overlay. Edits run in order, and all of them go by the input's names."""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.items import Enumerator, Method, Node, Slot
from bindsmith.model.literals import parse_integer
from bindsmith.model.overlay import Edit, Overlay
from bindsmith.model.walk import members_attribute, members_of
from bindsmith.passes.patterns import matching
from bindsmith.passes.rename import rename_items

N = TypeVar("N", bound=Node)
_Step = tuple[Edit, tuple[str, ...]]


def apply_overlay(api: Api, overlay: Overlay, log: Log) -> tuple[Api, set[str]]:
    """The changed API, and the names of the items to hide."""
    items = (*api.items, *overlay.items)
    names = {item.name for item in items}
    steps: dict[str, list[_Step]] = {}
    editor = _Editor(log)
    for edit in overlay.edits:
        editor.missed[id(edit)] = 0, names
        for name in matching(edit.path[0], names):
            steps.setdefault(name, []).append((edit, edit.path[1:]))
    edited, new_names, hidden = [], {}, set()
    for item in items:
        own = steps.get(item.name, [])
        item = editor.edit(item, own) if own else item
        edited.append(item)
        new_name, hide = _fate(own)
        if new_name:
            new_names[id(item)] = new_name
        if hide:
            hidden.add(new_name or item.name)
    for edit in overlay.edits:
        editor.report_if_unused(edit)
    return replace(api, items=rename_items(edited, new_names), **overlay.header), hidden


def _fate(steps: list[_Step]) -> tuple[str, bool]:
    """A node's new name, if any, and whether it is hidden."""
    own = [edit for edit, rest in steps if not rest]
    renames = [edit.rename for edit in own if edit.rename]
    return (renames[-1] if renames else ""), any(edit.hide for edit in own)


class _Editor:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._used: set[int] = set()
        #: For each edit, how deep into its path it got, and the names found there.
        self.missed: dict[int, tuple[int, set[str]]] = {}

    def edit(self, node: N, steps: list[_Step]) -> N:
        for edit, rest in steps:
            if not rest:
                self._used.add(id(edit))
                node = self._change(node, edit)
        deeper = [(edit, rest) for edit, rest in steps if rest]
        attribute = members_attribute(node)
        if deeper and attribute:
            node = replace(node, **{attribute: self._edit_members(node, deeper)})
        return node

    def report_if_unused(self, edit: Edit) -> None:
        if id(edit) not in self._used:
            depth, names = self.missed[id(edit)]
            otherwise = "remove the entry if the input no longer has this"
            self._log.error(
                edit.place.key(),
                f"`{'.'.join(edit.path)}` matches nothing",
                did_you_mean(edit.path[depth], names - {edit.path[depth]}, otherwise),
            )

    def _edit_members(self, node: Node, steps: list[_Step]) -> tuple[Node, ...]:
        names = {member.name for member in members_of(node)}
        for edit, rest in steps:
            depth = len(edit.path) - len(rest)
            if depth > self.missed[id(edit)][0]:
                self.missed[id(edit)] = depth, names
        matches = [
            (edit, set(matching(rest[0], names)), rest[1:]) for edit, rest in steps
        ]
        members, new_names = [], {}
        for member in members_of(node):
            own = [
                (edit, rest) for edit, found, rest in matches if member.name in found
            ]
            member = self.edit(member, own)
            new_name, hide = _fate(own)
            if new_name:
                new_names[member.name] = new_name
                member = replace(member, name=new_name)
            if not hide:
                members.append(member)
        return tuple(_follow_siblings(member, new_names) for member in members)

    def _change(self, node: N, edit: Edit) -> N:
        if edit.hide and isinstance(node, Slot | Method):
            self._log.error(
                edit.place.at("hide").key(),
                f"hiding `{node.name}` would change the ABI",
                "only items and enumerators can be hidden",
            )
        defaults = {f.name: f.default for f in msgspec.structs.fields(node)}
        changes = {}
        for attribute, (key, value) in edit.changes.items():
            if attribute not in defaults:
                what = getattr(node, "kind", type(node).__name__.lower())
                message = f"`{key}` does not apply to the {what} `{node.name}`"
                self._log.error(
                    edit.place.at(key).key(), message, "check the entry's path"
                )
                continue
            try:
                changes[attribute] = _new_value(
                    node, attribute, value, defaults[attribute]
                )
            except ValueError as error:
                self._log.error(
                    edit.place.at(key), f"`{key}` cannot be this", str(error)
                )
        # Faults found later are most likely the overlay's, and only it can be mended.
        return replace(node, place=edit.place, **changes)


def _new_value(node: Node, attribute: str, value: object, default: object) -> object:
    if value is None and default is msgspec.NODEFAULT:
        raise ValueError("it needs a value")
    if isinstance(node, Enumerator) and attribute == "value":
        return parse_integer(value)
    return default if value is None else value


def _follow_siblings(member: Node, new_names: dict[str, str]) -> Node:
    if not new_names or not isinstance(member, Slot):
        return member
    named = (
        (a, getattr(member, a, None)) for a in ("length", "byte_length", "iid_from")
    )
    return replace(
        member, **{a: new_names[old] for a, old in named if old in new_names}
    )
