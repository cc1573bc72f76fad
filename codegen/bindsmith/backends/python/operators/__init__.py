"""Operators in Python: a base class for the user's tensor type, and a stub of overloads."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.cases import pascal, with_letter_first
from bindsmith.backends.package import Addon, File, Package
from bindsmith.backends.python.names import package_name
from bindsmith.backends.python.operators.overloads import Method, Overloads, numpy_type
from bindsmith.backends.python.text import (
    Group,
    call,
    docstring,
    fit,
    group,
    listed,
    prefixed,
    quoted,
)
from bindsmith.model.items import Item
from bindsmith.passes.operators import Matrix, matrix_of

_TEMPLATES = "python/operators"
_RUNTIME_EXPORTS = ("Kernel", "ShapeError")
_DUNDERS = {"div": "truediv", "rem": "mod", "shl": "lshift", "shr": "rshift"}


def plan(package: Package, items: Sequence[Item]) -> Addon:
    matrix = matrix_of(items)
    node = matrix.node
    name = with_letter_first(pascal(node.name), "N") + "Operators"
    home, _, own_class = node.python_class.rpartition(".")
    overloads = Overloads(matrix, name, f"_home.{own_class}" if home else name)
    exports = [*_RUNTIME_EXPORTS, name]
    about = "A base class that gives a tensor type its operators."
    context = {
        "doc": docstring(node.doc.strip() or about, 1),
        "home": home,
        "name": name,
        "header": fit(
            group(f"class {name}(", ["Base[_T_co]", "metaclass=ABCMeta"], "):")
        ),
        "equality": node.equality,
        "exports": fit(prefixed("__all__ = ", listed(list(map(quoted, exports))))),
        "tables": fit(prefixed("_TABLES = ", _tables(matrix))),
        "methods": [(method, overloads.of(method)) for method in _methods(matrix)],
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


def _methods(matrix: Matrix) -> Iterator[Method]:
    for operator in matrix.operators:
        stem = _DUNDERS.get(operator.name, operator.name.removeprefix("bit_"))
        takes_scalars = bool(matrix.scalars(operator, 1))
        yield Method(f"__{stem}__", operator, takes_scalars, is_reflected=False)
        if matrix.scalars(operator, 0):
            yield Method(f"__r{stem}__", operator, True, is_reflected=True)


def _tables(matrix: Matrix) -> Group:
    """A row is the results for one type on the left, with `-` for none."""
    rows = {
        name: [
            quoted(" ".join(table.get((left, right), "-") for right in matrix.types))
            for left in matrix.types
        ]
        for name, table in matrix.tables.items()
    }
    return call(
        "Tables",
        _mapping({name: numpy_type(name) for name in matrix.types}),
        group("{", [prefixed(f'"{n}": ', listed(r)) for n, r in rows.items()], "}"),
        _mapping({own.name: quoted(own.promotion) for own in matrix.operators}),
        group("{", [f'{n}: "{t}"' for n, t in matrix.literal_types().items()], "}"),
    )


def _mapping(values: dict[str, str]) -> Group:
    return group("{", [f'"{key}": {value}' for key, value in values.items()], "}")
