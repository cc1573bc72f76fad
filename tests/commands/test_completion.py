"""Tab completion, typed into real shells with the lines that the manual gives."""

import os
import pty
import re
import select
import subprocess
import sys

import click
import pytest

from bindsmith.cli import main
from tests.support import ROOT
from tests.toolchains import program

#: What is typed before Tab, and the words that the shell then has.
CASES = {
    "gen": "generate",
    "generate --pyt": "generate --python-extension",
    "generate --lang has": "generate --lang haskell",
    "generate --lang rust,py": "generate --lang rust,python",
    "verify --target s39": "verify --target s390x-unknown-linux-gnu",
    "diff --format mark": "diff --format markdown",
    "diff --explain vtable-s": "diff --explain vtable-slot-moved",
    "schema wai": "schema waivers",
    "generate tal": "generate tally.h",
    "generate tally.h --overlay bindings.y": "generate tally.h --overlay bindings.yaml",
    "generate tally.h --out bind": "generate tally.h --out bindings",
}
SHELLS = {
    "bash": (["--norc", "-i"], ""),
    "zsh": (["-f", "-i"], "autoload compinit; compinit -u -D; unsetopt auto_menu; "),
    "fish": (["--no-config", "-i"], "set fish_autosuggestion_enabled 0; "),
}
# It completes as Bindsmith, and for any other command it prints its words between marks.
LAUNCHER = f"""#!/bin/sh
[ -z "$_BINDSMITH_COMPLETE" ] && [ "$1" != completion ] && exec echo "[[$*]]"
exec "{sys.executable}" -m bindsmith "$@"
"""


def next_command(terminal):
    shown = b""
    while not (found := re.search(rb"\[\[(.*?)\]\]", shown)):
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 4096)
    return found[1].decode()


@pytest.mark.slow
@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(shell, tmp_path):
    (launcher := tmp_path / "bin/bindsmith").parent.mkdir()
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)
    (work := tmp_path / "work").joinpath("bindings").mkdir(parents=True)
    (work / "bindings.yaml").touch()
    (work / "tally.h").touch()
    manual = (ROOT / "docs/commands.md").read_text()
    line = re.search(rf"^\| {shell}\b.* \| `(.*)` \|$", manual, re.M)[1]
    flags, prelude = SHELLS[shell]
    env = {
        "PATH": f"{launcher.parent}:{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT / "codegen"),
        "HOME": str(tmp_path),
        "TERM": "xterm",
    }
    terminal, other_end = pty.openpty()
    process = subprocess.Popen(
        [program(shell, shell), *flags],
        cwd=work,
        env=env,
        preexec_fn=lambda: os.login_tty(other_end),
    )
    os.close(other_end)
    try:
        line = line.replace("\\|", "|")
        os.write(terminal, f"{prelude}{line}; bindsmith ready\n".encode())
        assert next_command(terminal) == "ready"
        completed = {}
        for typed in CASES:
            os.write(terminal, f"bindsmith {typed}\t\n".encode())
            completed[typed] = next_command(terminal).rstrip("/")
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
    assert completed == CASES


def test_whatever_takes_a_path_completes_it():
    kinds = {"FILE": "file", "DIR": "dir", "INPUT": "file", "HEADER": "file"}
    kinds |= {"OLD": "file", "NEW": "file"}
    expected, offered = {}, {}
    for name, command in main.commands.items():
        for param in command.params:
            if kind := kinds.get((param.metavar or "").strip("[].")):
                items = param.shell_complete(click.Context(command), "")
                expected[name, param.name] = [kind]
                offered[name, param.name] = [item.type for item in items]
    assert offered == expected and ("generate", "overlay") in expected
