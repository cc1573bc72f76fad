"""Operators in Python: a base class for the user's tensor type, and a stub of overloads."""

from collections.abc import Sequence

from bindsmith.backends.cases import pascal, with_letter_first
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.operators.overloads import methods, numpy_type
from bindsmith.backends.python.text import docstring, quoted
from bindsmith.model.items import Item
from bindsmith.passes.operators import Matrix, matrix_of

_TEMPLATES = "python/operators"
_RUNTIME_EXPORTS = ("Kernel", "ShapeError")


def plan(package: Package, items: Sequence[Item]) -> Addon:
    matrix = matrix_of(items)
    node = matrix.node
    name = with_letter_first(pascal(node.name), "N") + "Operators"
    home, _, own_class = node.python_class.rpartition(".")
    exports = [*_RUNTIME_EXPORTS, name]
    about = "A base class that gives a tensor type its operators."
    context = {
        "docstring": docstring,
        "quoted": quoted,
        "name": name,
        "doc": node.doc.strip() or about,
        "home": home,
        "tensor": f"_home.{own_class}" if home else name,
        "exports": exports,
        "elements": {element: numpy_type(element) for element in matrix.types},
        "results": {table: _rows(matrix, table) for table in matrix.tables},
        "promotions": {own.name: own.promotion for own in matrix.operators},
        "literals": matrix.literal_types(),
        "methods": list(methods(matrix)),
        "equality": node.equality,
    }
    folder = f"{package_name(package.api)}/operators"
    files = [
        File(f"{folder}/__init__.py", f"{_TEMPLATES}/package.py.j2", context),
        File(f"{folder}/__init__.pyi", f"{_TEMPLATES}/package.pyi.j2", context),
        *(
            File(
                f"{folder}/_{piece}.py",
                "python/copy.j2",
                {"source": f"{_TEMPLATES}/runtime/{piece}.py"},
            )
            for piece in ("base", "kernel")
        ),
    ]
    return Addon(files=files, modules={"operators": exports}, requires=["numpy>=1.26"])


def _rows(matrix: Matrix, table: str) -> list[list[str]]:
    """A promotion's table, with a row for each left type. `-` marks an undefined pair."""
    results = matrix.tables[table]
    return [
        [results.get((left, right), "-") for right in matrix.types]
        for left in matrix.types
    ]
