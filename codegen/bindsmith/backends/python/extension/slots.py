"""The slots of a compiled call: the classes and addresses that it looks up at its first use."""


class Slots:
    """Numbers the Python expressions that give them. All targets of a call share one list."""

    def __init__(self) -> None:
        self.expressions: list[str] = []

    def of(self, kind: str, operand: str = "") -> int:
        """`kind` names a function in the runtime's `slots.py`."""
        expression = f"_rt.{kind}_slot({operand})"
        if expression not in self.expressions:
            self.expressions.append(expression)
        return self.expressions.index(expression)
