"""The names of a machine's parts, in the cases that languages use."""

import re
from collections.abc import Container, Sequence

from bindsmith.backends import instruction_names
from bindsmith.backends.cases import pascal, with_letter_first
from bindsmith.backends.naming import claim_all
from bindsmith.backends.package import Package
from bindsmith.model.items import Node
from bindsmith.passes.machines.parts import Isa


def _words(name: str) -> str:
    """`i32.add` is `i32_add`, and `%r1` is `r1`."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_") or "n"


def type_names(names: Sequence[str], reserved: Container[str] = ()) -> list[str]:
    """`i32.add` is `I32Add`."""
    return claim_all(
        (with_letter_first(pascal(_words(n)), "N") for n in names), reserved
    )


def snake_names(names: Sequence[str], reserved: Container[str] = ()) -> list[str]:
    return instruction_names.snake_names([_words(name) for name in names], reserved)


def constant_names(nodes: Sequence[Node], reserved: Container[str] = ()) -> list[str]:
    """`c.addi4spn` is `C_ADDI4SPN`, and `0` is `N0`."""
    wanted = (with_letter_first(_words(node.name), "n").upper() for node in nodes)
    return claim_all(wanted, reserved)


def is_alone(package: Package) -> bool:
    """Whether the package has one machine and no instruction set to share names with."""
    items = package.addon_items
    return len(items["machines"]) == 1 and "instructions" not in items


def module_names(
    package: Package, isas: Sequence[Isa], reserved: Container[str]
) -> list[str]:
    """A machine's module is `machine` if it is alone, and `NAME_machine` otherwise."""
    if is_alone(package):
        return ["machine"]
    return snake_names([f"{isa.node.name}_machine" for isa in isas], reserved)
