"""A user's templates extend the built-in ones by the blocks that the manual names."""

import re

from tests.rust.crates import Crate
from tests.support import ROOT, SHAPES


def test_each_documented_block_can_be_extended(tmp_path):
    page = (ROOT / "docs/rust.md").read_text()
    rows = re.findall(r"(?m)^\| `(rust/\S+\.j2)`.*\| (.*) \|$", page)
    assert len(rows) == 4
    (tmp_path / "mine/rust").mkdir(parents=True)
    marks = []
    for template, blocks in rows:
        text = f'{{% extends "{template}" %}}\n'
        for block in re.findall(r"\w+", blocks):
            marks.append(f"// after {block}\n")
            text += f"{{% block {block} %}}{{{{ super() }}}}{marks[-1]}{{% endblock %}}"
        (tmp_path / "mine" / template).write_text(text)
    crate = Crate(tmp_path, SHAPES, templates=tmp_path / "mine")
    files = crate.lib, crate.folder / "Cargo.toml", crate.folder / "README.md"
    written = "".join(path.read_text() for path in files)
    assert [mark for mark in marks if mark not in written] == []
    assert "pub struct Point {" in written
