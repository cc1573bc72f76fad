"""What the source of the windows-sys crate says, by module and name."""

import re
from collections import defaultdict
from functools import cache

from tests.toolchains import crate_source
from tests.toolchains.crates import WINDOWS_SYS

_PATH = re.compile(r"(?:\w+ ?:: ?)+")
_CONSTANT = re.compile(r"pub const (?:r#)?(\w+) ?: ?(.*?) = (.*?) ?;")
_FUNCTION = re.compile(
    r'link!\("(.*?)" "(\w+)" (?:"(.*?)" )?fn (\w+)\((.*)\)(?: -> (.*))?\);'
)
_CALLBACK = re.compile(
    r'pub type (\w+) = Option< ?unsafe extern "(\w+)" fn\((.*?),? ?\)(?: -> (.*?))?,? ?>;'
)
_RECORD = re.compile(r"pub (?:struct|union) (\w+)")
_ARCHES = {
    "x86": {"i686"},
    "x86_64": {"x86_64"},
    "aarch64": {"aarch64"},
    "arm64ec": set(),
}


def _folder():
    return crate_source(*WINDOWS_SYS) / "src"


@cache
def _modules():
    root = _folder() / "Windows/Win32"
    return {
        ".".join(path.relative_to(root).parent.parts): path.read_text()
        for path in root.rglob("mod.rs")
    }


def _statements(text):
    """Each line with the architectures that it is for. A callback may span lines."""
    arches = None
    for line in re.sub(r"(?s)= Option<\n.*?\n>;", _one_line, text).splitlines():
        if line.startswith("#[cfg") and "target_arch" in line:
            arches = set().union(
                *(_ARCHES[a] for a in re.findall(r'arch = "(\w+)"', line))
            )
        elif not line.startswith("#["):
            yield line, arches
            arches = None


def _one_line(match):
    return re.sub(r"\s+", " ", match[0]).replace("( ", "(")


def _bare(text):
    return _PATH.sub("", text).replace("r#", "").strip()


def _types(params):
    return [_bare(p.partition(": ")[2] or p) for p in params.split(", ") if p]


@cache
def facts(arch):
    """`constants` (type, value), `functions`, `callbacks` and `records` for one."""
    found = defaultdict(dict)
    for module, text in _modules().items():
        for line, arches in _statements(text):
            if arches is not None and arch not in arches:
                continue
            if match := _CONSTANT.fullmatch(line):
                found["constants"][module, match[1]] = _bare(match[2]), match[3]
            elif match := _FUNCTION.search(line):
                library, abi, symbol, name, params, returns = match.groups()
                signature = abi, _types(params), _bare(returns or "()")
                found["functions"][module, name] = library, symbol or name, *signature
            elif match := _CALLBACK.fullmatch(line):
                signature = match[2], _types(match[3]), _bare(match[4] or "()")
                found["callbacks"][module, match[1]] = signature
            elif match := _RECORD.match(line):
                found["records"][module, match[1]] = None
    return found


def types_only():
    """The crate as one file with no features, constants or functions, to check quickly."""
    unwanted = re.compile(
        r"(?ms)^(#\[cfg[^\n]*\n)*(pub (const|use) [^\n]*|windows_targets::[^\n]*|impl .*?^\})\n"
        r"|^#\[derive[^\n]*\n"
    )

    def module(name):
        text = unwanted.sub("", _modules()[name])
        text = re.sub(r"(?m)^#\[cfg\((all\()?feature.*\n", "", text)
        # With no derives, only this lets a union hold a record.
        text = re.sub(
            r"(?ms)^pub union \w+ \{.*?^\}",
            lambda union: re.sub(
                r": (.*),", r": ::core::mem::ManuallyDrop<\1>,", union[0]
            ),
            text,
        )
        return re.sub(
            r"pub mod (\w+);",
            lambda inner: f"pub mod {inner[1]} {{\n{module(f'{name}.{inner[1]}'.lstrip('.'))}}}",
            text,
        )

    return (
        "#![no_std]\n#![allow(warnings)]\nextern crate self as windows_sys;\n"
        f'#[path = "{_folder() / "core/mod.rs"}"]\npub mod core;\n'
        f"pub mod Win32 {{\n{module('')}}}\n"
    )
