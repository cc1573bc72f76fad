"""Comparing our layouts with what clang makes of MinGW's headers."""

import re
from collections import defaultdict

from bindsmith.model.index import Index
from bindsmith.model.items import Record
from bindsmith.passes.layout import Layouts
from tests.toolchains import apt, clang, run

HEADERS = """
    winsock2 ws2tcpip windows winioctl commctrl commdlg shellapi shlobj shlwapi ole2
    oleauto ocidl wincrypt bcrypt ncrypt iphlpapi setupapi cfgmgr32 dbghelp psapi
    tlhelp32 wininet mmsystem mmreg winspool lm aclapi wintrust wtsapi32 userenv pdh
    dwmapi uxtheme richedit imm dxgi1_6 d3d9 d3d11_4 d3d12 wincodec evntrace evntcons
    winevt wlanapi windns ras wincred powrprof virtdisk
""".split()  # noqa: SIM905

_ERROR = re.compile(
    r"^(.*?):(\d+):\d+: (?:fatal )?error: (.*)(?:\n.*evaluates to '(\d+) ==)?",
    re.MULTILINE,
)


def compile_on_mingw(text, arch, folder, *flags):
    apt("mingw-w64-common")
    path = folder / f"mingw_{arch}.c"
    includes = "".join(f"#include <{name}.h>\n" for name in HEADERS)
    path.write_text(f'{includes}#line 1 "probe"\n{text}')
    command = [clang(), f"--target={arch}-w64-mingw32", "-w", "-ferror-limit=0"]
    command += ["-fno-spell-checking", "-fno-caret-diagnostics", "-fms-extensions"]
    command += ["-D_WIN32_WINNT=0x0A00", "-DNTDDI_VERSION=0x0A00000B"]
    command += ["-isystem", "/usr/share/mingw-w64/include"]
    return run([*command, *flags, path], check=False)


def compare(api, target, folder, *flags):
    """The names of the records that agree, and for the others what differs.

    A record or a field that MinGW lacks is not compared.
    """
    index = Index(api.items)
    layouts = Layouts(index)
    facts = [
        (item.name, *fact)
        for item in api.items
        if isinstance(item, Record) and not item.nested and target in item.targets
        for fact in _facts(item, index, layouts, target)
    ]
    text = "".join(f'_Static_assert({c} == {ours}, "");\n' for _, _, c, ours in facts)
    errors = compile_on_mingw(text, target.arch, folder, "-fsyntax-only", *flags).stderr
    absent, differing = set(), defaultdict(dict)
    for file, line, message, theirs in _ERROR.findall(errors):
        assert file == "probe", f"{file}:{line}: {message}"
        name, what, _, ours = facts[int(line) - 1]
        if message.startswith("static assertion failed"):
            differing[name][what] = f"{what} {ours}, not {theirs}"
        elif what == "size":
            absent.add(name)
    differing = {
        n: list(found.values()) for n, found in differing.items() if n not in absent
    }
    return {fact[0] for fact in facts} - absent - differing.keys(), differing


def _facts(record, index, layouts, target):
    name, whole = record.name, layouts.record(record, target)
    # The cast fails for a function or a constant of that name.
    yield "size", f"sizeof(*({name} *)0)", whole.size
    yield "alignment", f"_Alignof({name})", whole.align
    pending = [(record, 0, "")]
    while pending:
        inner, start, prefix = pending.pop()
        offsets = layouts.record(inner, target).offsets
        for field, offset in zip(inner.fields, offsets, strict=True):
            path, held = prefix + field.name, index.item_behind(field.type, target)
            if field.bits is None and not field.name.startswith(
                ("Anonymous", "_bitfield")
            ):
                size = layouts.extent(field.type, target).size
                yield f"{path} at", f"__builtin_offsetof({name}, {path})", start + offset
                yield f"{path} of size", f"sizeof((({name} *)0)->{path})", size
            if isinstance(held, Record) and held.nested:
                is_unnamed = field.name.startswith("Anonymous")
                pending.append(
                    (held, start + offset, prefix if is_unnamed else f"{path}.")
                )
