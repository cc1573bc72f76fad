"""Splits a module's items into parts: the files that are imported on first use."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal
from zlib import crc32

from msgspec import Struct

from bindsmith.backends.python.context import Context, selectors
from bindsmith.model.targets import Targets

Kind = Literal[
    "constants", "enums", "errors", "types", "interfaces", "variables", "functions"
]

#: A part has about this many lines.
_LINES = 1200


class Definition(Struct, frozen=True, gc=False):
    """The view of an item, on those of its targets that share it."""

    kind: Kind
    view: Any
    targets: Targets
    #: An estimate of its length in lines.
    lines: int
    #: The names that it defines besides that of the view.
    more_names: Sequence[str] = ()
    #: How many generated base classes it has. A class and its base are never in the same
    #: part, so importing a base's part cannot be circular.
    depth: int = 0


class Part(Struct, frozen=True, kw_only=True):
    name: str
    kind: Kind
    #: The selectors of its targets. It is empty if the part is for all of the API's targets.
    on: str
    items: list[Any]
    names: list[str]
    #: The names that type checkers take from this part. They see one definition of each name.
    declared: list[str]

    @property
    def has_arrays(self) -> bool:
        if self.kind == "types":
            handles = [item for item in self.items if item.kind == "handle"]
            return any(m.has_arrays for handle in handles for m in handle.members)
        return self.kind == "functions" and any(f.call.arrays for f in self.items)


def deal(definitions: list[Definition], context: Context) -> list[Part]:
    among = context.package.api.targets

    def group(each: Definition) -> tuple[int, str, str, int]:
        on = "" if len(each.targets) == len(among) else selectors(each.targets, among)
        return among.index(each.targets[0]), each.kind, on, each.depth

    parts: list[Part] = []
    declared: set[str] = set()
    files: set[str] = set()
    for (_, kind, on, depth), members in groupby(sorted(definitions, key=group), group):
        for number, run in enumerate(_runs(list(members))):
            first = run[0].view.name[:24] if number else ""
            words = kind, *on.split(), str(depth + 1) if depth else "", first
            name = "_" + "_".join(filter(None, words)).replace("-", "_").lower()
            while name in files:
                name += "_"
            files.add(name := context.module.scope.invent(name))
            names = [n for each in run for n in (each.view.name, *each.more_names)]
            parts.append(
                Part(
                    name=name,
                    kind=run[0].kind,
                    on=on,
                    items=[each.view for each in run],
                    names=names,
                    declared=[n for n in names if n not in declared],
                )
            )
            declared.update(names)
    return parts


def _runs(definitions: list[Definition]) -> Iterator[list[Definition]]:
    """Split definitions into runs of about `_LINES` lines.

    A checksum of the name decides where to cut, so adding an item moves few others to another
    file.
    """
    run: list[Definition] = []
    lines = 0
    for each in definitions:
        is_cut = crc32(each.view.name.encode()) % (_LINES // 2) < each.lines
        if lines >= _LINES // 2 and is_cut:
            yield run
            run, lines = [], 0
        run.append(each)
        lines += each.lines
    yield run
