"""The pointers that wrappers take as one value, and seeded samples of them.

`python -m tests.win32.one_value SEED` prints a sample to label.
"""

import random
import sys

from bindsmith.model.index import Index
from bindsmith.model.items import Function, Interface
from bindsmith.passes.calls.arguments import plan_arguments
from tests.win32.inputs import whole

ONE_VALUE = ("result", "object_result", "reference", "request")


def planned_calls(api):
    """The arguments of each function and method, by `Function` or `Interface.Method`."""
    index, calls = Index(api.items), {}
    for item in api.items:
        # A name such as `GetMessage` only stands for `GetMessageW`.
        if type(item) is Function and item.symbol != item.name + "W":
            calls.setdefault(item.name, plan_arguments(item, index))
        for method in item.methods if type(item) is Interface else ():
            calls.setdefault(
                f"{item.name}.{method.name}", plan_arguments(method, index)
            )
    return calls


def taken_as_one(calls):
    """The argument for each routine and parameter name."""
    return {
        (routine, argument.param.name): argument
        for routine, arguments in calls.items()
        for argument in arguments
        if argument.role in ONE_VALUE
    }


if __name__ == "__main__":
    calls = planned_calls(whole("winmd"))
    pointers = sorted(taken_as_one(calls))
    print(f"# 200 of {len(pointers)}")
    for routine, name in sorted(random.Random(int(sys.argv[1])).sample(pointers, 200)):
        params = ", ".join(f"{a.param.type} {a.param.name}" for a in calls[routine])
        print(f"{routine}.{name}  # ({params})")
