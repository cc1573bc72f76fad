"""Expanding macros as C does, without clang."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bindsmith.readers.c_header.expansion import (
    MAX_DEPTH,
    MAX_TOKENS,
    TOO_DEEP,
    TOO_MANY_TOKENS,
    WORK_A_TOKEN,
    depth_of,
)

#: A suffix that marks a macro's name met inside its own expansion, which C does not expand again.
_NO_EXPAND = "\0"


class Definition(NamedTuple):
    #: None for a macro that takes no arguments.
    parameters: Sequence[str] | None
    is_variadic: bool
    body: Sequence[str]


class _TooLarge(Exception):
    """An expansion has passed its limit."""


class _End(NamedTuple):
    """Marks where the replacement of a macro ends."""

    name: str


def definition_from(tokens: Sequence[str], takes_arguments: bool) -> Definition:
    """Parse a definition. `tokens` are those that follow the macro's name."""
    if not takes_arguments:
        return Definition(None, False, tokens)
    end = tokens.index(")")
    written = "".join(tokens[1:end])
    names = [name.rstrip(".") or "__VA_ARGS__" for name in written.split(",") if name]
    return Definition(names, written.endswith("..."), tokens[end + 1 :])


def expanded(name: str, lookup: Callable[[str], Definition | None]) -> list[str]:
    """The tokens that a macro stands for."""
    tokens = _Expansion(lookup, MAX_TOKENS).expand([name])
    return [token.rstrip(_NO_EXPAND) for token in tokens]


def expanded_within(
    tokens: Sequence[str], lookup: Callable[[str], Definition | None], limit: int
) -> list[str] | None:
    """The tokens with their macros expanded. None if there would be more than `limit`."""
    try:
        return [
            token.rstrip(_NO_EXPAND)
            for token in _Expansion(lookup, limit).expand(tokens)
        ]
    except (_TooLarge, RecursionError):
        return None


def measure(
    name: str, lookup: Callable[[str], Definition | None], limit: int
) -> tuple[int, str]:
    """A macro's cost in tokens, and the reason not to have clang expand it, if any.

    The count stops just past `limit`.
    """
    expansion = _Expansion(lookup, limit)
    try:
        tokens = expansion.expand([name])
    except _TooLarge:
        return limit + 1, TOO_MANY_TOKENS
    except RecursionError:
        return expansion.copied // WORK_A_TOKEN, TOO_DEEP
    cost = max(len(tokens), expansion.copied // WORK_A_TOKEN)
    return cost, TOO_DEEP if depth_of(tokens) > MAX_DEPTH else ""


class _Expansion:
    def __init__(self, lookup: Callable[[str], Definition | None], limit: int) -> None:
        self._lookup, self._limit = lookup, limit
        self._active: set[str] = set()
        #: The amount of text that was copied while expanding, even if little is left in the result.
        self.copied = 0

    def expand(self, tokens: Sequence[str]) -> list[str]:
        done: list[str] = []
        #: What is still to be read, last token first.
        pending: list[str | _End] = [*reversed(tokens)]
        while (token := self._next(pending)) is not None:
            macro = self._lookup(token)
            if macro is None:
                done.append(token)
            elif token in self._active:
                done.append(token + _NO_EXPAND)
            elif (arguments := self._arguments(macro, pending)) is None:
                done.append(token)
            else:
                replacement = self._substitute(macro, arguments)
                self._active.add(token)
                pending += [_End(token), *reversed(replacement)]
            if len(done) > self._limit:
                raise _TooLarge
        return done

    def _next(self, pending: list[str | _End]) -> str | None:
        while pending:
            if isinstance(token := pending.pop(), str):
                return token
            self._active.discard(token.name)
        return None

    def _arguments(
        self, macro: Definition, pending: list[str | _End]
    ) -> dict[str, list[str]] | None:
        """Consume the arguments of a call, and map them by parameter. None if no call follows."""
        if macro.parameters is None:
            return {}
        if (token := self._next(pending)) != "(":
            pending += [] if token is None else [token]
            return None
        arguments: list[list[str]] = [[]]
        depth = 1
        while (token := self._next(pending)) is not None:
            depth += (token == "(") - (token == ")")
            if not depth:
                break
            is_rest = macro.is_variadic and len(arguments) == len(macro.parameters)
            if token == "," and depth == 1 and not is_rest:
                arguments.append([])
            else:
                arguments[-1].append(
                    token + _NO_EXPAND if token in self._active else token
                )
        arguments += [[]] * len(macro.parameters)
        return dict(zip(macro.parameters, arguments, strict=False))

    def _substitute(
        self, macro: Definition, arguments: dict[str, list[str]]
    ) -> list[str]:
        """Put the arguments into a macro's body. `__VA_OPT__` is treated as always present."""
        result: list[str] = []
        ready: dict[str, list[str]] = {}
        body = macro.body
        for before, token, after in zip(
            ("", *body), body, (*body[1:], ""), strict=False
        ):
            part = arguments.get(token, [token])
            if token == "##" or (token == "#" and after in arguments):
                continue
            if token in arguments and before == "#":
                # Quotes and backslashes are escaped, so they double with each level.
                text = "".join(part).replace("\\", "\\\\").replace('"', '\\"')
                part = [f'"{text}"']
            elif token in arguments and "##" not in (before, after):
                if token not in ready:
                    ready[token] = self.expand(part)
                part = ready[token]
            if before == "##" and part and result and result[-1] != ",":
                part = [(result.pop() + part[0]).replace(_NO_EXPAND, ""), *part[1:]]
            # For an empty argument, paste an empty token and not the token before it.
            result += part or [""] * (after == "##")
            self.copied += 1 + sum(map(len, part))
            if self.copied > WORK_A_TOKEN * self._limit:
                raise _TooLarge
        return [token for token in result if token]
