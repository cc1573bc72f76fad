"""A set's opcodes, kinds and instructions as classes, and the builder's methods."""

from collections.abc import Iterator, Sequence

from bindsmith.backends.instruction_names import (
    constant_names,
    described,
    method_names,
)
from bindsmith.backends.python.instructions.names import KEYWORDS, Names, field_names
from bindsmith.backends.python.text import (
    WIDTH,
    Annotated,
    Code,
    call,
    docstring,
    fit,
    group,
    remark,
)
from bindsmith.model.instructions import Entry, Instruction
from bindsmith.model.items import Node
from bindsmith.passes.instructions import Set

_BUILDER = KEYWORDS | {"id", "append", "finish"}


def class_views(own: Set, names: Names) -> Iterator[dict[str, object]]:
    codes = constant_names(own.instructions, "Code", own.node.prefix)
    yield _class("Code", "Opcode", "An opcode.", _constants(own.instructions, codes))
    for kind in own.kinds.values():
        if name := names.types.get(kind):
            constants = constant_names(kind.enumerants, kind.name)
            members = _constants(kind.enumerants, constants, kind.category == "mask")
            doc = described(kind.node, f"An operand of the kind {kind.name}.")
            yield _class(name, kind.category.title(), doc, members)
    for instruction, (name, *_) in zip(
        own.instructions, names.classes[own], strict=True
    ):
        members, operands = [], instruction.operands
        for operand, field in zip(operands, field_names(operands), strict=True):
            members += member(Annotated(field, *names.hint(own, operand, own)), operand)
        yield _class(
            name, "Instruction", described(instruction, instruction.name), members
        )


def member(code: Code, node: Node) -> list[str]:
    return [fit(code, 1), *filter(None, [remark(node.doc, node.deprecated)])]


def _class(name: str, base: str, doc: str, members: list[str]) -> dict[str, object]:
    header = fit(group(f"class {name}(", [f"_rt.{base}"], "):"))
    return {"header": header, "doc": docstring(doc, 1), "members": members}


def _constants(
    entries: Sequence[Entry], names: list[list[str]], is_mask: bool = False
) -> list[str]:
    return [
        line
        for entry, spellings in zip(entries, names, strict=True)
        for name in spellings
        for line in member(
            assignment(name, f"0x{entry.value:X}" if is_mask else str(entry.value), 1),
            entry,
        )
    ]


def assignment(name: str, value: str, depth: int = 0) -> Code:
    """black leaves the line whole if its start alone is too long."""
    too_long = 4 * depth + len(f"{name} = (") > WIDTH
    return f"{name} = {value}" if too_long else Annotated(name, value, joint=" = ")


def method_views(own: Set, names: Names) -> Iterator[dict[str, str]]:
    for instruction, method, (made, *_) in zip(
        own.instructions, method_names(own, _BUILDER), names.classes[own], strict=True
    ):
        yield _method(own, instruction, method, f"_base.{made}", names)


def _method(
    own: Set, instruction: Instruction, method: str, made: str, names: Names
) -> dict[str, str]:
    params: list[Code] = ["self"]
    given, result, operands = [], "", instruction.operands
    for operand, name in zip(operands, field_names(operands), strict=True):
        if operand is own.result_of(instruction):
            result = name
        else:
            params.append(Annotated(name, *names.hint(own, operand, None)))
            given.append(name)
    if result:
        params += ["*", f"{result}: int | None = None"]
        body = call("return self._define", made, result, *given)
    else:
        body = call("self.append", call(made, *given))
    returns = "int" if result else "None"
    return {
        "header": fit(group(f"def {method}(", params, f") -> {returns}:"), 1),
        "doc": docstring(described(instruction, instruction.name), 2),
        "body": fit(body, 2),
    }
