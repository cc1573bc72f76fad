"""Runs in a process of their own, which a test can hinder or signal."""

import os
import subprocess
import sys
from textwrap import dedent

from tests.support import ROOT


def start(*arguments, prelude="", env=None, **options):
    """The program, after `prelude`. With -B, nothing that hinders it can damage bytecode."""
    script = f"""
import os, signal
# A shell has its background jobs ignore Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
{dedent(prelude)}
from bindsmith.__main__ import run
run()
"""
    return subprocess.Popen(
        [sys.executable, "-B", "-c", script, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT / "codegen"), **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        text=True,
    )


def ending(process):
    """Its exit status and standard error, once all that share its pipes have ended."""
    _, errors = process.communicate(timeout=60)
    return process.returncode, errors
