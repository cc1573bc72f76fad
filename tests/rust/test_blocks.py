"""A user's templates extend the built-in ones by the blocks that the manual names."""

import json
import re

from tests.rust.crates import Crate
from tests.support import ROOT, SHAPES, write_api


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


def test_long_lines_of_a_template_stay_as_they_were_written(tmp_path):
    words = "one: two = three, " * 8
    own = [
        f"// {words}",
        f'pub const A: &str = "{words}',
        f'{words}";',
        f"// {{{{ notice }}}} {words}",
        f'pub const B: &str = "{{{{ notice }}}} {words}";',
        f'pub const C: &str = r#"{{{{ notice }}}} "{words}" {words}"#;',
    ]
    (tmp_path / "mine/rust").mkdir(parents=True)
    (tmp_path / "mine/rust/lib.rs.j2").write_text(
        "\n".join(['{% include "rust/lib.rs.j2" %}', *own, ""])
    )
    text = Crate(tmp_path, SHAPES, templates=tmp_path / "mine").lib.read_text()
    assert "\n".join(own[:3]) in text
    for start in ("// ", '"', 'r#"'):
        assert re.search(f'{start}Generated.* edit. "?{words}', text)
    assert f'"{words}" {words}"#;' in text


def test_a_chain_is_laid_out_as_rustfmt_would(tmp_path):
    functions = {
        name: {
            "params": [{"n": "u32"}, {name: {"type": "const u8*", "length": "n"}}],
            "returns": "hresult" if len(name) > 1 else "void",
        }
        for name in ("a", "b" * 20, "c" * 50)
    }
    source = write_api(tmp_path, f"functions: {json.dumps(functions)}")
    text = Crate(tmp_path, source).lib.read_text()
    assert '(&[a.len()], &[]).expect("n");\n' in text
    assert f"(&[{'b' * 20}.len()], &[])\n            .map_err(" in text
    assert "            &[],\n        )\n        .map_err(" in text
