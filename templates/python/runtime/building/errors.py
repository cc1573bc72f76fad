"""How a build fails."""

import subprocess


class BuildError(Exception):
    """The wheel cannot be built as it was asked for."""


def output_of(*command: str, check: bool = True, given: str = "") -> str:
    """Run a tool with `given` as its input, and give what it prints."""
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise BuildError(
            f"{command[0]} is needed, and cannot be run: {error}"
        ) from None
    if check and done.returncode:
        raise BuildError(
            f"{command[0]} failed on {command[-1]}:\n{done.stderr.strip()}"
        )
    return done.stdout
