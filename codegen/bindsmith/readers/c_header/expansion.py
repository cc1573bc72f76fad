"""Macros that are too large to evaluate: clang would run out of memory or of stack."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

MAX_TOKENS = 100_000
#: Of parentheses. Some versions of clang stop at 256, and others overflow their stack.
MAX_DEPTH = 250
_NESTING = {"(": 1, ")": -1}
TOO_DEEP = f"it expands to parentheses more than {MAX_DEPTH} deep"
TOO_MANY_TOKENS = f"it expands to more than {MAX_TOKENS:,} tokens"


def depth_of(tokens: Sequence[str]) -> int:
    return max(accumulate(_NESTING.get(token, 0) for token in tokens), default=0)


def too_large(
    bodies: Mapping[str, Sequence[str]], users: Mapping[str, Sequence[str]]
) -> tuple[dict[str, str], set[str]]:
    """The reason for each, and the macros that lead into a cycle.

    `bodies` has the tokens of the macros that take no arguments.
    This is quick however long a chain is. It counts a macro with arguments as one token,
    and does not follow a cycle: `preprocessor.py` is for those.
    """
    waiting: dict[str, int] = {}
    for used in users.keys() & bodies.keys():
        for user in users[used]:
            if user != used:
                waiting[user] = waiting.get(user, 0) + 1
    ready = [name for name in users if name in bodies and name not in waiting]
    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}
    reasons = {}
    for name in ready:
        tokens = bodies[name]
        sizes[name] = min(sum(sizes.get(t, 1) for t in tokens), MAX_TOKENS + 1)
        levels = accumulate(_NESTING.get(token, 0) for token in tokens)
        inner = (n + depths.get(t, 0) for n, t in zip(levels, tokens, strict=True))
        depths[name] = max(inner, default=0)
        if depths[name] > MAX_DEPTH:
            reasons[name] = TOO_DEEP
        elif sizes[name] > MAX_TOKENS:
            reasons[name] = TOO_MANY_TOKENS
        for user in users.get(name, ()):
            if user != name and user in bodies:
                waiting[user] -= 1
                if not waiting[user]:
                    ready.append(user)
    return reasons, {name for name, count in waiting.items() if count}
