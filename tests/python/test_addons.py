"""Modules that an add-on contributes are tied into the package."""

import sys
import tomllib

import pytest

from bindsmith.backends import python
from bindsmith.backends.package import Addon, Package
from bindsmith.backends.render import Renderer
from bindsmith.model.api import Api
from bindsmith.model.items import Constant
from bindsmith.model.types import PRIMITIVES
from bindsmith.passes.resolve import Resolved

ADDON = Addon(files=[], modules={"extra": ["Code", "Module"]}, requires=["numpy>=1.26"])
OWN_CODE = Constant(name="Code", type=PRIMITIVES["i32"], value=7)


def build(workshop, name, *items):
    root = workshop.folder / name
    draft = python.plan(Package(Resolved(Api(name=name, items=items))), [ADDON])
    for file in draft.whole().files:
        (root / file.path).parent.mkdir(parents=True, exist_ok=True)
        (root / file.path).write_text(Renderer().render(file))
    (root / name / "extra.py").write_text("class Code: ...\n\n\nclass Module: ...\n")
    return root, workshop.load_from(root, name)


def test_a_package_of_nothing_else_loads_it_on_use(workshop):
    root, api = build(workshop, "only")
    assert "only.extra" not in sys.modules and "Module" in dir(api)
    assert api.Code is api.extra.Code
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert project["dependencies"] == ["numpy>=1.26"]


def test_its_names_give_way_to_the_apis(workshop):
    _, api = build(workshop, "both", OWN_CODE)
    assert (api.Code, api.Code_) == (7, api.extra.Code)


@pytest.mark.slow
def test_its_names_are_typed(workshop):
    root, _ = build(workshop, "typed", OWN_CODE)
    program = "import typed\na: typed.extra.Code = typed.Code_()\ntyped.Module()"
    assert workshop.mypy(root, "-c", program) == []
