"""Reading headers in tests."""

from functools import cache
from pathlib import Path
from textwrap import dedent

from bindsmith.model.items import TypeItem
from bindsmith.model.walk import members_of
from tests.support import ROOT, load_api

CASES = ROOT / "tests/data/cases"
HARD = Path(__file__).with_name("hard")
ALL = sorted([*CASES.iterdir(), *HARD.iterdir()])


class Read:
    """Items by name, and members by `item.member`. A value hides a type of its name."""

    def __init__(self, inputs, **options):
        self.api = load_api(inputs, **options)
        self.skipped = {skipped.name: skipped.reason for skipped in self.api.skipped}
        self.types = {i.name: i for i in self.api.items if isinstance(i, TypeItem)}
        values = {i.name: i for i in self.api.items if not isinstance(i, TypeItem)}
        self.items = self.types | values

    def __getitem__(self, path):
        first, *rest = path.split(".")
        node = self.items[first]
        for name in rest:
            node = next(member for member in members_of(node) if member.name == name)
        return node

    def type(self, path):
        return str(self[path].type)

    def members(self, path):
        return [member.name for member in members_of(self[path])]

    def constants(self):
        found = (item for item in self.api.items if item.kind == "constant")
        return {item.name: (str(item.type), item.value) for item in found}

    def signature(self, path):
        params = ", ".join(f"{p.type} {p.name}" for p in self[path].params)
        return f"{self[path].returns} ({params})"


@cache
def sample(name):
    return Read(next(path for path in ALL if path.stem == name))


def write(folder, text, name="api.h"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path
