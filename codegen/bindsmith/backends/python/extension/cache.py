"""The cache of a compiled call: the classes and addresses that it looks up at its first use."""


class Cache:
    """Numbers the Python expressions that fill the cache. All targets of a call share one list."""

    def __init__(self) -> None:
        self.expressions: list[str] = []

    def of(self, kind: str, operand: str = "") -> int:
        """The index of an entry. The runtime's function `cached_KIND` makes it."""
        expression = f"_rt.cached_{kind}({operand})"
        if expression not in self.expressions:
            self.expressions.append(expression)
        return self.expressions.index(expression)
