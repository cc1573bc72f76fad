"""The snippets in docs/python.md run."""

import re

from tests.support import ROOT, SHAPES


def test_snippets(workshop, monkeypatch):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    calling, *others = re.findall(r"^```python\n(.*?)^```$", page, re.M | re.S)
    shapes = workshop.load(SHAPES, "shapes")
    workshop.load_from(ROOT / "generated/directml/python", "directml")
    scope = {}
    for snippet in others:
        exec(snippet, scope)

    # No library exports the factory, so the manual's own canvas stands behind it.
    def create(width):
        return scope["Counter"]().cast(shapes.ICanvas)

    monkeypatch.setattr(shapes, "shapes_create_canvas", create)
    exec(calling, {})
    assert len(others) == 3
