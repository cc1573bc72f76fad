"""Running a command: no standard input, a time limit, and its output on failure."""

import contextlib
import os
import shlex
import signal
import subprocess

SHOWN_CHARACTERS = 20_000


class CommandFailed(Exception):
    """A command ran out of time, or ended with a status other than 0."""

    def __init__(self, what, result):
        self.result = result
        parts = [f"{shlex.join(result.args)} {what}"]
        for name, text in (("stdout", result.stdout), ("stderr", result.stderr)):
            if text:
                parts.append(f"--- {name} ---\n{_both_ends(text.rstrip())}")
        super().__init__("\n".join(parts))


def _both_ends(text):
    """A compiler says the most at the start, an installer at the end."""
    if len(text) <= SHOWN_CHARACTERS:
        return text
    half = SHOWN_CHARACTERS // 2
    return f"{text[:half]}\n[...]\n{text[-half:]}"


def _kill_group(process):
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def run(args, cwd=None, env=None, check=True, timeout=600):
    """Run `args` and return its CompletedProcess, with text output.

    `env` is added to this process's environment. When time runs out, the command
    and its children are killed and CommandFailed is raised, whatever `check` says.
    """
    __tracebackhide__ = True
    args = [str(arg) for arg in args]
    added = {name: str(value) for name, value in (env or {}).items()}
    process = subprocess.Popen(
        args,
        cwd=cwd,
        env=os.environ | added,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        process_group=0,
    )
    timed_out = False
    with process:
        try:
            stdout, stderr = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            timed_out = True
            _kill_group(process)
            stdout, stderr = _remaining_output(process)
        except BaseException:
            # Ctrl-C does not reach a process group of its own.
            _kill_group(process)
            raise
    result = subprocess.CompletedProcess(args, process.returncode, stdout, stderr)
    if timed_out:
        raise CommandFailed(f"was stopped after {timeout} s", result)
    if check and result.returncode != 0:
        raise CommandFailed(f"ended with status {result.returncode}", result)
    return result


def _remaining_output(process):
    try:
        return process.communicate(timeout=2)
    except subprocess.TimeoutExpired as expired:
        # A child that left the process group still holds the pipes.
        streams = (expired.stdout, expired.stderr)
        return [(data or b"").decode(errors="replace") for data in streams]
