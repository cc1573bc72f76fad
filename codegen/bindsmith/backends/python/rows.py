"""The runtime's table of the targets that a package was generated for."""

import json
from textwrap import wrap

from bindsmith.backends.guard import Guard, guard_of, has_other_conventions
from bindsmith.backends.package import File, Package
from bindsmith.model.targets import SELECTORS, Target, Targets

_WIDTH = 80
#: The defaults of the runtime's `Row`. A fact with this value is not written.
_DEFAULTS = {
    **{"libc": "", "multiarch": "", "pointer_size": 8, "byte_order": "little"},
    **{"char_is_signed": True, "wchar_is_signed": True, "int128_align": 16},
    **{"max_vector_align": 0, "va_list_words": 1, "libffi_abi": 1, "com": "platform"},
}


def served(targets: Targets) -> Targets:
    """The targets on which a Python package can run."""
    return tuple(target for target in targets if target.python_platform)


def rows_file(package: Package, path: str) -> File:
    targets, guard = served(package.api.targets), guard_of(package)
    context = {
        "rows": [_arguments(target, guard) for target in targets],
        "refusal": wrap(guard.message, _WIDTH, drop_whitespace=False),
        "is_only_for_rows": guard.is_needed or has_other_conventions(package),
    }
    return File(path, "python/rows.py.j2", context)


def _arguments(target: Target, guard: Guard) -> list[str]:
    """The keyword arguments of a target's `Row`, wrapped into lines."""
    facts = {
        "name": target.name,
        "selectors": " ".join(w for w, rows in SELECTORS.items() if target in rows),
        "platform": target.python_platform,
        "machines": " ".join(target.python_machines),
        "libc": "" if target.system in guard.any_libc else target.libc,
        "multiarch": target.multiarch,
        "pointer_size": target.pointer_size,
        "byte_order": target.byte_order,
        "char_is_signed": target.char_is_signed,
        "wchar_is_signed": target.wchar_is_signed,
        "int128_align": target.int128_align,
        "max_vector_align": target.max_vector_align or 0,
        "va_list_words": target.va_list.words,
        "classifier": target.classifier,
        "libffi_abi": target.libffi_abi,
        "com": target.com,
    }
    lines = [""]
    for name, value in facts.items():
        if value != _DEFAULTS.get(name):
            text = f"{name}={json.dumps(value) if isinstance(value, str) else value},"
            if len(lines[-1]) + len(text) >= _WIDTH:
                lines.append("")
            lines[-1] = f"{lines[-1]} {text}".lstrip()
    return lines
