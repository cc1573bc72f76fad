"""A source package builds on a machine that has none of the author's folders."""

import shutil
import tarfile

import pytest

import bindsmith
from tests.wheels.projects import build, build_wheel, says, unpack

pytestmark = pytest.mark.slow

HEADERS = {
    "my include/api.h": """#include <stdlib.h>
        #include "../common/base.h"
        #define COMPUTED <parts/computed.h>
        #include COMPUTED
        #ifdef ELSEWHERE
        #include <parts/elsewhere.h>
        #else
        #define PLATFORM 0
        #endif
        static inline int answer(void) { return atoi("1") + BASE + PART + PLATFORM; }""",
    "common/base.h": "#define BASE 20",
    "my include/parts/computed.h": "#define PART 300",
    "my include/parts/elsewhere.h": "#define PLATFORM 4000",
    "my include/private.h": "#define UNUSED 1",
}


def test_it_holds_the_headers_that_the_shim_includes(tmp_path):
    author = tmp_path / "author"
    for name, text in HEADERS.items():
        (author / name).parent.mkdir(parents=True, exist_ok=True)
        (author / name).write_text(text + "\n")
    folder = author / "my include"
    bindsmith.generate(
        folder / "api.h",
        clang_args=[f"-I{folder}", f"-I{author}"],
        lang="python",
        out=author,
    )
    listed = (listing := author / "python/api/_shim/include-dirs.txt").read_text()
    build(author / "python", kind="--sdist")
    assert listing.read_text() == listed

    with tarfile.open(author / "python/dist/api-0.0.0.tar.gz") as sdist:
        files = [member for member in sdist if member.isfile()]
        assert not [f for f in files if bytes(author) in sdist.extractfile(f).read()]
        sdist.extractall(tmp_path, filter="data")
    headers = {f.name.partition("_shim/include/")[2] for f in files} - {""}
    assert headers == HEADERS.keys() - {"my include/private.h"}
    assert "Private ::" not in (tmp_path / "api-0.0.0/PKG-INFO").read_text()

    shutil.rmtree(folder)
    build(author / "python", kind="--sdist")
    with tarfile.open(author / "python/dist/api-0.0.0.tar.gz") as sdist:
        assert b"Private ::" in sdist.extractfile("api-0.0.0/PKG-INFO").read()
    shutil.rmtree(author)
    wheel = build_wheel(tmp_path / "api-0.0.0", {"CFLAGS": "-DELSEWHERE"})
    site = unpack(wheel, tmp_path / "site")
    assert says("import api; print(api.answer())", site) == ["4321"]
