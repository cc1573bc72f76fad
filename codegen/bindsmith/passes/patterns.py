"""Matching names against many globs quickly."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from fnmatch import translate

_WILDCARD = re.compile(r"\*|\?|\[!?\]?[^\]]*\]")
#: Marks both ends of a name, so that a piece of a glob can be tied to either.
_END = "\0"
#: Trying this many globs on a name is no slower than looking its pieces up.
_FEW = 8


class Globs:
    """A set of patterns that a name can be matched against without trying each one.

    Each glob is indexed by one piece of its literal text: the piece that the fewest other globs
    have. A glob is tried only on names that contain that piece.
    """

    def __init__(self, patterns: Iterable[str]) -> None:
        unique = dict.fromkeys(patterns)
        self._exact = {p for p in unique if not _WILDCARD.search(p)}
        globs = [p for p in unique if p not in self._exact]
        self._matchers: dict[str, Callable[[str], object]] = {}
        #: The globs that are tried on every name.
        self._unfiled = globs if len(globs) <= _FEW else []
        #: The globs by piece. Each prefix of a piece is a key too, as in a trie.
        self._filed: dict[str, list[str]] = {}
        if not self._unfiled:
            self._file(globs)

    def matching(self, name: str) -> list[str]:
        """The patterns that match a name."""
        found = [name] if name in self._exact else []
        for glob in self._candidates(name) if self._filed else self._unfiled:
            if glob not in self._matchers:
                self._matchers[glob] = re.compile(translate(glob)).match
            if self._matchers[glob](name):
                found.append(glob)
        return found

    def _file(self, globs: list[str]) -> None:
        pieces = {
            glob: [p for p in _WILDCARD.split(_END + glob + _END) if p.strip(_END)]
            for glob in globs
        }
        uses = Counter(piece for own in pieces.values() for piece in own)
        for glob, own in pieces.items():
            if not own:
                self._unfiled.append(glob)
                continue
            piece = min(own, key=lambda each: (uses[each], -len(each)))
            for end in range(1, len(piece) + 1):
                self._filed.setdefault(piece[:end], [])
            self._filed[piece].append(glob)

    def _candidates(self, name: str) -> Iterable[str]:
        text, filed = _END + name + _END, self._filed
        candidates = [*self._unfiled]
        for start in range(len(text)):
            for end in range(start + 1, len(text) + 1):
                if (globs := filed.get(text[start:end])) is None:
                    break
                candidates += globs
        return dict.fromkeys(candidates)


def matches(patterns: Iterable[str], names: Iterable[str]) -> dict[str, list[str]]:
    """The names that each pattern matches, in their own order."""
    found: dict[str, list[str]] = {pattern: [] for pattern in patterns}
    globs = Globs(found)
    for name in names if found else ():
        for pattern in globs.matching(name):
            found[pattern].append(name)
    return found


def is_glob(pattern: str) -> bool:
    return bool(_WILDCARD.search(pattern))


def longest_literal(pattern: str) -> str:
    """The longest text between a glob's wildcards. Every match contains it."""
    return max(_WILDCARD.split(pattern), key=len)


def literal_prefix(pattern: str) -> str:
    """The text before a glob's first wildcard. Every match starts with it."""
    return _WILDCARD.split(pattern)[0]
