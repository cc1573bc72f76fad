"""Applying an overlay's edits.

They run in order, and their paths use the names from before any rename.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bindsmith.model.arrays import following_renames
from bindsmith.model.authors import EditPlace
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import (
    SCOPES,
    Declarator,
    Enum,
    Enumerator,
    Field,
    Item,
    Method,
    Node,
    Param,
    Record,
    Routine,
)
from bindsmith.model.literals import parse_integer
from bindsmith.model.overlay import Edit
from bindsmith.model.sizes import renamed as renamed_size
from bindsmith.model.walk import members_attribute, members_of
from bindsmith.passes.macros.renaming import following_edits
from bindsmith.passes.overlay.doubts import settle_doubt
from bindsmith.passes.overlay.lengths import following_fields
from bindsmith.passes.overlay.named_values import following_values
from bindsmith.passes.overlay.where import TypePicker, types_tested
from bindsmith.passes.patterns import Globs, is_glob, matches
from bindsmith.passes.rename import rename_items
from bindsmith.passes.rename_errors import following_names

N = TypeVar("N", bound=Node)
_SIZES: dict[str, object] = dict.fromkeys(
    ("length", "byte_length", "computed_length", "shape", "size")
)
_SIZES |= {"array": False, "unsized": False}


def apply_edits(
    items: Sequence[Item], edits: Sequence[Edit], skipped: Collection[str], log: Log
) -> tuple[tuple[Item, ...], set[str]]:
    """Return the edited items, and the names to hide. Names in `skipped` can be hidden too."""
    editor = _Editor(edits, TypePicker(items), log)
    editor.root.names = {item.name for item in items}
    hiding = [edit for edit in edits if edit.hide and not edit.where]
    unwanted = matches((".".join(edit.path) for edit in hiding), skipped)
    hidden = {name for names in unwanted.values() for name in names}
    editor.used.update(id(edit) for edit in hiding if unwanted[".".join(edit.path)])
    edited, new_names = [], {}
    for item in items:
        if own := editor.root.branches_for(item.name):
            item, applied = editor.edit(item, own)
            new_name, hide = _new_name_and_hidden(item.name, applied)
            if new_name:
                new_names[id(item)] = new_name
            if hide:
                hidden.add(new_name or item.name)
        edited.append(item)
    for edit in edits:
        editor.report_if_unused(edit)
    edited = following_edits(items, edited, new_names, editor.enumerators)
    renamed = rename_items(following_fields(items, edited), new_names)
    values = {i.name: new_names[id(i)] for i in edited if id(i) in new_names}
    if values := editor.enumerators | values:
        renamed = tuple(following_values(item, values) for item in renamed)
    if editor.enumerators:
        renamed = tuple(_follow_enumerators(i, editor.enumerators) for i in renamed)
    return renamed, hidden


class _Branch:
    """A node in the tree of edit paths.

    It holds the edits whose paths start with the same patterns.
    """

    def __init__(self) -> None:
        #: The edits whose paths end here, by their positions in the overlay.
        self.edits: dict[int, Edit] = {}
        #: The edits with longer paths, by their next pattern.
        self.children: dict[str, _Branch] = {}
        #: The first set of names that those patterns were tried on, for an error's hint.
        self.names: set[str] | None = None

    @cached_property
    def _globs(self) -> Globs:
        return Globs(self.children)

    def branches_for(self, name: str) -> list["_Branch"]:
        return [self.children[pattern] for pattern in self._globs.matching(name)]


def _edits_at(branches: list[_Branch]) -> list[Edit]:
    """The edits that end at these branches, in the overlay's order."""
    edits = {n: edit for branch in branches for n, edit in branch.edits.items()}
    return [edits[position] for position in sorted(edits)]


def _new_name_and_hidden(name: str, own: list[Edit]) -> tuple[str, bool]:
    """A node's new name, if any, and whether it is hidden."""
    renames = [new for edit in own if (new := edit.new_name(name))]
    return (renames[-1] if renames else ""), any(edit.hide for edit in own)


class _Editor:
    def __init__(self, edits: Sequence[Edit], picker: TypePicker, log: Log) -> None:
        self._picker = picker
        self._log = log
        self.root = _Branch()
        for position, edit in enumerate(edits):
            branch = self.root
            for pattern in edit.path:
                branch = branch.children.setdefault(pattern, _Branch())
            branch.edits[position] = edit
        self.used: set[int] = set()
        #: The new name of each renamed enumerator, by its old name.
        self.enumerators: dict[str, str] = {}
        #: For each edit and key, a node that the key did not apply to, or None once it has
        #: applied to any node. A glob may match several kinds of node, and a key need only
        #: apply to one.
        self._misfits: dict[int, dict[str, Node | None]] = {}
        #: For each edit, the types that its `where` rejected, for an error's hint.
        self._turned_down: dict[int, Counter[str]] = {}

    def edit(
        self, node: N, branches: list[_Branch], owner: Node | None = None
    ) -> tuple[N, list[Edit]]:
        """The changed node, and the edits that applied to it."""
        applied = []
        for edit in _edits_at(branches):
            if edit.where and not self._picker.picks(edit.where, node, owner):
                seen = self._turned_down.setdefault(id(edit), Counter())
                seen.update(types_tested(edit.where, node, owner))
                continue
            self.used.add(id(edit))
            applied.append(edit)
            node = self._change(node, edit)
        deeper = [branch for branch in branches if branch.children]
        attribute = members_attribute(node)
        if deeper and attribute:
            node = _with_members(node, attribute, self._edit_members(node, deeper))
        return node, applied

    def report_if_unused(self, edit: Edit) -> None:
        if id(edit) not in self.used and id(edit) in self._turned_down:
            common = self._turned_down[id(edit)].most_common(6)
            self._log.no_match(
                edit.place.at("where"),
                f"`{'.'.join(edit.path)}` matches nothing of this type",
                (
                    f"it matches {', '.join(f'`{type_}`' for type_, _ in common)}"
                    if common
                    else "a function has `returns`; `FUNCTION.*` picks its parameters"
                ),
            )
        elif id(edit) not in self.used:
            word, names = self._dead_end(edit)
            otherwise = "remove the entry if the input no longer has this"
            self._log.no_match(
                edit.place.key(),
                f"`{'.'.join(edit.path)}` matches nothing",
                self._log.suggest(
                    word, names - {word} if word in names else names, otherwise
                ),
            )
        for key, node in self._misfits.get(id(edit), {}).items():
            if node:
                what = getattr(node, "kind", type(node).__name__.lower())
                message = f"`{key}` does not apply to the {what} `{node.name}`"
                self._log.error(
                    edit.place.at(key).key(), message, "check the entry's path"
                )

    def _dead_end(self, edit: Edit) -> tuple[str, set[str]]:
        """The last pattern of an edit's path that was tried, and the names found there."""
        branch, word, names = self.root, "", set[str]()
        for pattern in edit.path:
            if branch.names is not None:
                word, names = pattern, branch.names
            branch = branch.children[pattern]
        return word, names

    def _edit_members(self, node: Node, branches: list[_Branch]) -> tuple[Node, ...]:
        for branch in branches:
            if branch.names is None:
                branch.names = {member.name for member in members_of(node)}
        members, new_names = [], {}
        for member in members_of(node):
            hide = False
            if own := [b for each in branches for b in each.branches_for(member.name)]:
                member, applied = self.edit(member, own, node)
                new_name, hide = _new_name_and_hidden(member.name, applied)
                if new_name:
                    new_names[member.name] = new_name
                    member = replace(member, name=new_name)
            if not hide or not isinstance(member, Enumerator):
                members.append(member)
        if isinstance(node, Enum):
            self.enumerators |= new_names
        return tuple(_follow_siblings(member, new_names) for member in members)

    def _applies(self, edit: Edit, key: str, node: Node, fits: bool) -> bool:
        misfits = self._misfits.setdefault(id(edit), {})
        misfits[key] = None if fits else misfits.get(key, node)
        return fits

    def _change(self, node: N, edit: Edit) -> N:
        if edit.hide and isinstance(node, Declarator | Method):
            self._log.error(
                edit.place.at("hide").key(),
                f"hiding `{node.name}` would change the ABI",
                "only items and enumerators can be hidden",
            )
        if edit.strip_prefix:
            self._applies(edit, "strip_prefix", node, bool(edit.new_name(node.name)))
        defaults = _defaults(type(node))
        changes: dict[str, object] = {}
        for attribute, (key, value) in edit.changes.items():
            if not self._applies(edit, key, node, attribute in defaults):
                continue
            try:
                changes[attribute] = _new_value(
                    node, attribute, value, defaults[attribute]
                )
            except ValueError as error:
                self._log.error(
                    edit.place.at(key), f"`{key}` cannot have this value", str(error)
                )
        if any(changes.get(size) for size in _SIZES):
            changes = {k: v for k, v in _SIZES.items() if k in defaults} | changes
            if isinstance(node, Param) and not changes["length"]:
                changes.setdefault("stride", "")
        if isinstance(node, Param) and node.doubted:
            changes = settle_doubt(node, changes) | changes
        # Later errors point at this edit, since it is the likely cause and the user can change
        # it.
        place = EditPlace(
            edit.place.source,
            edit.place.steps,
            keys=tuple(key for a, (key, _) in edit.changes.items() if a in changes),
            before=node.place,
            is_wide=any(map(is_glob, edit.path)),
        )
        return replace(node, place=place, **changes)


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {field.name: field.default for field in msgspec.structs.fields(kind)}


def _new_value(node: Node, attribute: str, value: object, default: object) -> object:
    if value is None and default is msgspec.NODEFAULT:
        raise ValueError("it needs a value")
    if isinstance(node, Enumerator) and attribute == "value":
        return parse_integer(value)
    return default if value is None else value


def _with_members(node: N, attribute: str, members: tuple[Node, ...]) -> N:
    """Replace a node's members. A routine's keys that name a parameter get its new name."""
    changes: dict[str, object] = {attribute: members}
    if isinstance(node, Routine):
        for old, new in zip(node.params, members, strict=True):
            for key in ("borrowed_if_equal", "length", "byte_length"):
                if old.name == getattr(node, key, None):
                    changes[key] = new.name
    return replace(node, **changes)


def _follow_siblings(member: Node, new_names: dict[str, str]) -> Node:
    if not new_names or not isinstance(member, Declarator):
        return member
    if isinstance(member, Param):
        member = following_renames(member, new_names)
    elif member.computed_length is not None:
        size = renamed_size(member.computed_length, new_names)
        member = replace(member, computed_length=size)
    siblings = "length", "byte_length", "iid_from", "tag", "borrowed_if_equal"
    others = "user_data", "cursor", "ask_twice"
    named = ((a, getattr(member, a, None)) for a in (*siblings, *others))
    if isinstance(member, Param) and member.scope not in SCOPES:
        member = replace(member, scope=new_names.get(member.scope or "", member.scope))
    return replace(
        member, **{a: new_names[old] for a, old in named if old in new_names}
    )


def _follow_enumerators(item: Item, new_names: dict[str, str]) -> Item:
    def follow(field: Field) -> Field:
        cases = (replace(c, name=new_names.get(c.name, c.name)) for c in field.cases)
        return replace(field, cases=tuple(cases)) if field.cases else field

    if not isinstance(item, Record) or not any(field.cases for field in item.fields):
        return following_names(item, new_names)
    return replace(item, fields=tuple(map(follow, item.fields)))
