"""Rewriting the paths in clang's arguments."""

from collections.abc import Callable, Sequence

_OPTIONS = ("-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros")


def with_paths_moved(
    args: Sequence[str], move: Callable[[str], str]
) -> tuple[str, ...]:
    """Apply `move` to each include path, whether it is written `-Idir` or `-I dir`."""
    moved = []
    for before, arg in zip(("", *args), args, strict=False):
        option = next((each for each in _OPTIONS if arg.startswith(each)), "")
        path = arg.removeprefix(option)
        is_path = path[:1] not in ("", "-") and (option or before in _OPTIONS)
        moved.append(option + move(path) if is_path else arg)
    return tuple(moved)
