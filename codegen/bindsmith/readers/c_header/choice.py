"""Chooses the targets to read the headers for, and reports those that fail."""

import platform
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from bindsmith.model.diagnostics import BindsmithError, Log, failure
from bindsmith.model.targets import TARGETS, Target
from bindsmith.readers import Request
from bindsmith.readers.c_header.installation import installation
from bindsmith.readers.c_header.invocation import is_about_a_missing_file
from bindsmith.readers.c_header.system_headers import (
    how_to_supply,
    sysroot_option,
    sysroot_variable,
)
from bindsmith.readers.host import host

R = TypeVar("R")


def read_each(
    read: Callable[[Target], R], paths: Sequence[Path], request: Request, log: Log
) -> dict[Target, R]:
    """Call `read` for each target.

    A target that the user named must succeed. With `--target all`, any other may fail with a
    warning.
    """
    installation()
    if request.all_targets and (option := sysroot_option(request.clang_args)):
        hint = f"give each target its own sysroot, in a variable such as {sysroot_variable(TARGETS[0])}"
        raise failure(f"`{option}` cannot serve all targets", hint)
    targets = TARGETS if request.all_targets else request.targets or (_host(),)
    done: dict[Target, R] = {}
    failed: dict[Target, BindsmithError] = {}
    for target in targets:
        try:
            done[target] = read(target)
        except BindsmithError as error:
            if target in request.targets:
                message = f"the headers cannot be read for {target.name}"
                log.error(None, message, _hint(target, error))
            if target in request.targets or not request.all_targets:
                raise
            failed[target] = error
        except RecursionError:
            message = "a declaration is nested too deeply"
            raise failure(message, "give its parts names", str(paths[-1])) from None
    if not done:
        raise failed[host() or targets[0]]
    for target, fault in failed.items():
        first = fault.diagnostics[0]
        where = f"{first.file}:{first.line}: " if first.line else ""
        message = f"the bindings are not for {target.triple}: {where}{first.message}"
        log.warn(None, message, _hint(target, fault))
    return done


def _hint(target: Target, error: BindsmithError) -> str:
    is_missing = any(is_about_a_missing_file(d.message) for d in error.diagnostics)
    return how_to_supply(target) if is_missing else ""


def _host() -> Target:
    if target := host():
        return target
    raise failure(
        f"this machine ({platform.machine()} {sys.platform}) is not a supported target",
        f"name one with --target, such as {TARGETS[0].triple}",
    )
