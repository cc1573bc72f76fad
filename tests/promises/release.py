"""Release 0.1.0: its manual, examples and descriptions, and the program itself.

They are kept in an archive, since a shallow clone has no history. docs/testing.md says how it is made.
"""

import os
import re
import sys
import tomllib
from pathlib import Path

from tests.support import ROOT
from tests.toolchains import cargo, gcc, run, venv
from tests.toolchains.data import unpack

ARCHIVE = Path(__file__).with_name("0.1.0.tar.xz")
BLOCK = re.compile(r"(?:^`([^`\n]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.M | re.S)


class Release:
    """A user's clone of the release."""

    def __init__(self, root):
        self.root = root
        unpack(ARCHIVE, root)

    def blocks(self, page):
        """The file name, language and text of each block of code on a page."""
        return BLOCK.findall((self.root / page).read_text(encoding="utf-8"))

    def snippets(self, page, language):
        blocks = self.blocks(f"docs/{page}.md")
        return [text for _, own, text in blocks if own == language]

    def run_old(self, *args):
        """Runs Python with the release's Bindsmith, and the dependencies that it had."""
        project = tomllib.loads((self.root / "pyproject.toml").read_text())["project"]
        python = venv("release-dependencies", *project["dependencies"]) / "bin/python"
        env = {"PYTHONPATH": self.root / "codegen"}
        return run([python, *args], cwd=self.root, env=env).stdout

    def shell(self, script, cwd="", env=()):
        """Runs commands with today's Bindsmith. pip installs into this clone."""
        tools = (Path(tool).parent for tool in (sys.executable, cargo(), gcc()))
        site = self.root / "site"
        own = {
            "PATH": os.pathsep.join([*map(str, tools), os.environ["PATH"]]),
            "PYTHONPATH": f"{ROOT / 'codegen'}{os.pathsep}{site}",
            "CARGO_NET_OFFLINE": "true",
            "CARGO_PROFILE_DEV_DEBUG": "false",
        }
        pip = f'pip() {{ python -m pip "$@" --quiet --no-deps --target "{site}"; }}'
        command = ["bash", "-ec", f"{pip}\n{script}"]
        return run(command, cwd=self.root / cwd, env=own | dict(env)).stdout


def changelog_says(step):
    """A test may change an old program or file only as the changelog tells users to."""
    assert step in " ".join((ROOT / "CHANGELOG.md").read_text("utf-8").split())


def vouch_for(path):
    """The upgrade step for Rust programs that made calls without `unsafe`."""
    changelog_says("add `safe: inferred` at the top of your description or overlay")
    text = path.read_text("utf-8").replace("format: 1\n", "format: 1\nsafe: inferred\n")
    path.write_text(text, "utf-8")
