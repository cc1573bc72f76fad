"""How a shim includes the headers that were read, and where it finds them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

#: Debian keeps the headers that differ by architecture in `include/x86_64-linux-gnu`.
_MULTIARCH = re.compile(r"\w+-(linux-\w+|kfreebsd-gnu|gnu)")
#: Compilers search these folders by default.
_STANDARD = (Path("/usr/include"), Path("/usr/local/include"))


def option_values(flag: str, clang_args: Sequence[str]) -> list[str]:
    """The values of `-Dx` and of `-D x`."""
    pairs = zip(clang_args, [*clang_args[1:], ""], strict=False)
    return [
        word[len(flag) :] or after for word, after in pairs if word.startswith(flag)
    ]


def include_name(path: Path, clang_args: Sequence[str]) -> str:
    """How a program would include a header, on any machine."""
    return _absolute(path).relative_to(_root(path, clang_args)).as_posix()


def include_dirs(paths: Sequence[Path], clang_args: Sequence[str]) -> tuple[str, ...]:
    """The include folders that a compiler needs, in search order."""
    folders = [
        _absolute(folder)
        for flag in ("-iquote", "-I", "-isystem", "-idirafter")
        for folder in option_values(flag, clang_args)
    ]
    folders += [_root(path, clang_args) for path in paths]
    return tuple(str(f) for f in dict.fromkeys(folders) if not _is_standard(f))


def _root(path: Path, clang_args: Sequence[str]) -> Path:
    """The include folder that a header's name is relative to."""
    path = _absolute(path)
    folders = list(map(_absolute, option_values("-I", clang_args)))
    folders += [folder for folder in path.parents if folder.name == "include"][:1]
    root = next((f for f in folders if path.is_relative_to(f)), path.parent)
    below = root / path.relative_to(root).parts[0]
    return below if below != path and _is_multiarch(below) else root


def _is_multiarch(folder: Path) -> bool:
    return folder.parent.name == "include" and bool(_MULTIARCH.fullmatch(folder.name))


def _is_standard(folder: Path) -> bool:
    return (folder.parent if _is_multiarch(folder) else folder) in _STANDARD


def _absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))
