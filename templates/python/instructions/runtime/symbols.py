"""Numbering the ids that assembly text names."""

from __future__ import annotations

import re
from itertools import count, pairwise

from .tokens import Source, Token, suggestion

_NAME = re.compile(r"%[\w.$-]+")
_LABEL = re.compile(r"[^\W\d][\w.$]*|\.[\w.$]+")
_NUMBER = re.compile(r"%([0-9]{1,20})")


class Symbols:
    """Names get the lowest free numbers, in the order of their first use."""

    def __init__(self, source: Source, keeps_numbers: bool, has_labels: bool) -> None:
        self._source, self._has_labels = source, has_labels
        numbers = (_NUMBER.fullmatch(token.text) for token in source.tokens)
        self._ids = {n[1]: int(n[1]) for n in numbers if n and keeps_numbers}
        taken = set(self._ids.values())
        self._free = (id for id in count(1) if id not in taken)
        #: The ids that names have been given.
        self._named: list[int] = []
        self.first_uses: dict[int, Token] = {}
        self._defined: dict[int, Token] = {}
        #: The names before an `=` anywhere in the text.
        self._assigned = {a.text for a, b in pairwise(source.tokens) if b.text == "="}
        #: The ids among raw words, any of which may be a result.
        self._maybe_defined: set[int] = set()

    @property
    def bound(self) -> int:
        return max(self.first_uses, default=0) + 1

    @property
    def has_names(self) -> bool:
        return bool(self._named)

    def use(self, token: Token) -> int:
        text = token.text
        if not (_NAME.fullmatch(text) or (self._has_labels and _LABEL.fullmatch(text))):
            wanted = "a label" if self._has_labels else "an id such as `%name`"
            raise ValueError(f"expected {wanted}, found `{text}`")
        name = text.removeprefix("%")
        if name not in self._ids:
            self._ids[name] = next(self._free)
            self._named.append(self._ids[name])
        self.first_uses.setdefault(self._ids[name], token)
        return self._ids[name]

    def use_raw(self, token: Token) -> int:
        id = self.use(token)
        self._maybe_defined.add(id)
        return id

    def define(self, token: Token) -> int:
        id = self.use(token)
        if (first := self._defined.setdefault(id, token)) is not token:
            line = self._source.fail("", first.start).line
            raise ValueError(f"`{token.text}` is already defined on line {line}")
        return id

    def check_names(self) -> None:
        for id in self._named:
            self.check_name(id)

    def check_name(self, id: int) -> None:
        """Raises AssemblyError if the id is a name that nothing in the text defines."""
        token = self.first_uses.get(id)
        if token is None or _NUMBER.fullmatch(token.text) or id in self._maybe_defined:
            return
        name = token.text.removeprefix("%")
        if id not in self._defined and f"%{name}" not in self._assigned:
            known = [*self._assigned, *(each.text for each in self._defined.values())]
            what = (
                f"the label `{token.text}`" if self._has_labels else f"`{token.text}`"
            )
            reason = f"{what} is not defined{suggestion(token.text, known)}"
            raise self._source.fail(reason, token.start)
