"""Finds the macros that are too large to evaluate: clang would run out of memory or stack."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

MAX_TOKENS = 100_000
#: The deepest nesting of parentheses. Some versions of clang stop at 256, and others overflow their
#: stack.
MAX_DEPTH = 250
#: clang holds every expansion at once, so the large ones share a budget of tokens.
MAX_TOTAL_TOKENS = 5_000_000
#: A macro of no more tokens than this costs no more than any other declaration.
SMALL_TOKENS = 200
#: This many replacements, or copied characters, cost as much as one token of output.
WORK_A_TOKEN = 20
_NESTING = {"(": 1, ")": -1}
TOO_DEEP = f"it expands to parentheses more than {MAX_DEPTH} deep"
TOO_MANY_TOKENS = f"it expands to more than {MAX_TOKENS:,} tokens"
OVER_BUDGET = (
    f"it is large, and earlier macros expand to {MAX_TOTAL_TOKENS:,} tokens together"
)


def depth_of(tokens: Sequence[str]) -> int:
    return max(accumulate(_NESTING.get(token, 0) for token in tokens), default=0)


def too_large(
    bodies: Mapping[str, Sequence[str]], users: Mapping[str, Sequence[str]]
) -> tuple[dict[str, str], dict[str, int], set[str]]:
    """Estimate the cost of expanding each macro, without expanding it.

    Returns the reason for each macro that is too large, the cost of every macro in tokens, and the
    macros that lead into a cycle.

    `bodies` has the tokens of the macros that take no arguments. The estimate is quick however long
    a chain of macros is. It counts a macro with arguments as one token, and does not follow cycles;
    `preprocessor.py` measures those.
    """
    waiting: dict[str, int] = {}
    for used in users.keys() & bodies.keys():
        for user in users[used]:
            if user != used:
                waiting[user] = waiting.get(user, 0) + 1
    ready = [name for name in users if name in bodies and name not in waiting]
    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}
    replacements: dict[str, int] = {}
    costs = {}
    reasons = {}
    for name in ready:
        tokens = bodies[name]
        sizes[name] = min(sum(sizes.get(t, 1) for t in tokens), MAX_TOKENS + 1)
        # An empty macro leaves no tokens, but replacing it still takes time.
        work = 1 + sum(replacements.get(t, 0) for t in tokens)
        replacements[name] = min(work, (MAX_TOKENS + 1) * WORK_A_TOKEN)
        costs[name] = max(sizes[name], replacements[name] // WORK_A_TOKEN)
        levels = accumulate(_NESTING.get(token, 0) for token in tokens)
        inner = (n + depths.get(t, 0) for n, t in zip(levels, tokens, strict=True))
        depths[name] = max(inner, default=0)
        if depths[name] > MAX_DEPTH:
            reasons[name] = TOO_DEEP
        elif costs[name] > MAX_TOKENS:
            reasons[name] = TOO_MANY_TOKENS
        for user in users.get(name, ()):
            if user != name and user in bodies:
                waiting[user] -= 1
                if not waiting[user]:
                    ready.append(user)
    return reasons, costs, {name for name, count in waiting.items() if count}
