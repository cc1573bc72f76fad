"""Check that imports point one way: python -m tests.import_direction [PACKAGE]."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1] / "codegen/bindsmith"

INPUT_LAYERS = {"readers", "passes", "model"}
MAY_IMPORT = {
    "cli": {"__init__", "commands", "verify", "diff", "backends", *INPUT_LAYERS},
    "commands": {"suggest", "verify", "diff", "backends", *INPUT_LAYERS},
    "verify": {"backends", *INPUT_LAYERS},
    "suggest": {"backends", *INPUT_LAYERS},
    "diff": {"backends", *INPUT_LAYERS},
    "backends": INPUT_LAYERS,
    "readers": {"passes", "model"},
    "passes": {"model"},
    "model": set(),
}
ENTRY_POINTS = {"__init__", "__main__"}


def _imports(path, package):
    """Each line that imports from `package`, with the name's parts below it."""
    parent = ".".join(path.relative_to(package.parent).parent.parts)
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), parent)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            top, *parts = name.split(".")
            if top == package.name:
                yield node.lineno, parts


def _layer(parts, package):
    """A name that is no module of the package comes from its __init__.py."""
    if parts and (
        (package / parts[0]).is_dir() or (package / f"{parts[0]}.py").exists()
    ):
        return parts[0]
    return "__init__"


def _back_end(parts, package):
    """The language whose folder holds this module; None for what back ends share."""
    if (
        len(parts) > 1
        and parts[0] == "backends"
        and package.joinpath(*parts[:2]).is_dir()
    ):
        return parts[1]
    return None


def _objection(importer, imported, package):
    layer, other_layer = importer[0], _layer(imported, package)
    if other_layer != layer and other_layer not in MAY_IMPORT[layer]:
        return f"{layer} may not import {other_layer}"
    own, other = _back_end(importer, package), _back_end(imported, package)
    if own and other and own != other:
        return f"the {own} back end may not import the {other} back end"
    return None


def violations(package):
    """A `file:line: what is wrong` for each import that points the wrong way."""
    found = []
    for path in sorted(package.rglob("*.py")):
        module = path.relative_to(package).with_suffix("").parts
        shown = path.relative_to(package.parent)
        if module[0] in ENTRY_POINTS:
            continue
        if module[0] not in MAY_IMPORT:
            found.append(f"{shown}:1: {module[0]} is no layer; MAY_IMPORT lists them")
            continue
        for line, imported in _imports(path, package):
            if objection := _objection(module, imported, package):
                found.append(f"{shown}:{line}: {objection}")
    return list(dict.fromkeys(found))


def main(arguments):
    package = Path(arguments[0]).resolve() if arguments else PACKAGE
    if not (package / "__init__.py").exists():
        sys.exit(f"{package} is not a package")
    found = violations(package)
    print("\n".join(found) or "Imports point one way.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
