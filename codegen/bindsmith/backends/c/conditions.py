"""Sets of targets, as the preprocessor tests for them."""

from functools import cache

from bindsmith.model.targets import TARGETS, Targets, fewest_selectors


@cache
def condition(targets: Targets, among: Targets = TARGETS) -> str:
    """True on `targets`, and false on the others of `among`. Empty if there are none."""
    if set(among) <= set(targets):
        return ""
    return " || ".join(map(_test, fewest_selectors(targets, among)))


@cache
def exact_condition(targets: Targets) -> str:
    """True on `targets` and nowhere else, not even on an unknown architecture."""
    words = fewest_selectors(targets)
    if len(targets) == len(TARGETS):
        return "BINDSMITH_KNOWN_ARCH"
    systems = {target.system for target in TARGETS}
    return " || ".join(
        _test(f"known_arch-{word}" if word in systems else word) for word in words
    )


def _test(selector: str) -> str:
    words = selector.replace("linux", "system_v").upper().split("-")
    test = " && ".join(f"BINDSMITH_{word}" for word in words)
    return f"({test})" if len(words) > 1 else test
