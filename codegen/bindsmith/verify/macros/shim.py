"""Checking that each macro's function in the shim passes on its arguments and its result."""

from collections.abc import Container, Sequence
from pathlib import Path

from bindsmith.backends.shim import shim_symbol
from bindsmith.backends.shim_macros import macro_call
from bindsmith.model.items import Function, Record
from bindsmith.verify import tools
from bindsmith.verify.languages import Workspace

_TOPIC = "macros"
_STRICT = ("-Werror=int-conversion", "-Werror=implicit-function-declaration")


def check_shim_macros(
    workspace: Workspace, includes: str, compiler: Sequence[str], absent: Container[str]
) -> None:
    """Check the shim's functions for macros.

    The macros are not run, since their effects are unknown.
    """
    subject, collector = workspace.subject, workspace.collector
    macros = [i for i in subject.items if type(i) is Function and i.macro]
    macros = [function for function in macros if function.name not in absent]
    source = min(workspace.bindings.rglob("*shim.c"), default=None) if macros else None
    if source is None:
        return
    runner = subject.toolchain.runner
    if not includes or runner is None:
        for function in macros:
            reason = "it is not run: that needs the header as the input, and a runner"
            collector.mark_unchecked(function.name, _TOPIC, reason)
        return
    try:
        warning = [word for word in compiler if word != "-w"]
        tools.run([*warning, *_STRICT, "-fsyntax-only", source])
    except tools.BuildError as error:
        fault = f"a signature does not fit its macro:{tools.first_errors(error)}"
        collector.record(source.name, _TOPIC, [fault])
        return
    for function in macros:
        types = (function.returns, *(param.type for param in function.params))
        behind = [subject.index.item_behind(subject.index.underlying(t)) for t in types]
        if Record in map(type, behind):
            collector.mark_unchecked(
                function.name, _TOPIC, "it is not run: it passes a record by value"
            )
    untried = {each.name for each in collector.unchecked if each.topic == _TOPIC}
    tried = [function for function in macros if function.name not in untried]
    program = _program(workspace, tried, includes, compiler, source)
    for function, verdict in zip(tried, tools.run([*runner, program]), strict=True):
        fault = "the shim does not pass its arguments to the macro and its result back"
        collector.record(function.name, _TOPIC, [] if verdict == "+" else [fault])


def _program(
    workspace: Workspace,
    macros: Sequence[Function],
    includes: str,
    compiler: Sequence[str],
    shim: Path,
) -> Path:
    """Build the shim with a spy in place of each macro.

    The program prints `+` or `-` for each.
    """
    subject, api = workspace.subject, workspace.subject.package.api
    # The program includes the headers first, so the shim's own includes must be empty.
    empty = workspace.work / "empty"
    for header in api.headers:
        if not Path(header).is_absolute() and ".." not in Path(header).parts:
            (empty / header).parent.mkdir(parents=True, exist_ok=True)
            (empty / header).touch()
    calls = [
        {
            "name": function.symbol or function.name,
            "symbol": shim_symbol(api, function),
            "call": macro_call(function, subject.index),
        }
        for function in macros
    ]
    text = tools.render("macros/shim.c.j2", includes=includes, calls=calls)
    (source := workspace.work / "shim_macros.c").write_text(text, "utf-8")
    (workspace.work / "shim_copy.h").write_bytes(shim.read_bytes())
    output = source.with_suffix(".o")
    command = [compiler[0], f"-iquote{empty}", *compiler[1:], "-ffunction-sections"]
    tools.run([*command, "-fdata-sections", "-c", source, "-o", output])
    return subject.toolchain.link_program([output], source)
