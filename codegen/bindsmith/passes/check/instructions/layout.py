"""The rules for sections, roles and merging, which a structured module follows."""

import re

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.instructions import Instruction, InstructionSet, visible_kinds

_SECTION = re.compile(r"[a-z][a-z0-9_]*")
_FUNCTION_ROLES = ("opens_function", "closes_function", "opens_block", "closes_block")
_ONLY_IN_FUNCTIONS = (*_FUNCTION_ROLES[1:], "parameter", "phi", "precedes_terminator")
_ROLES_THAT_MERGE = (None, "decoration", "name")


def check_layout(own: InstructionSet, base: InstructionSet | None, log: Log) -> None:
    if own.sections and not (own.encoding and own.encoding.opcode_bits):
        message = "only a set that has modules of its own has sections"
        log.error(own.at("sections"), message, "remove this")
    for position, name in enumerate(own.sections):
        if not _SECTION.fullmatch(name) or name in own.sections[:position]:
            message = f"{name!r:.80} cannot name a section".replace("'", "`")
            hint = "use small letters, digits and `_`, and each name once"
            log.error(own.at("sections"), message, hint)
    for instruction in own.instructions:
        if fault := _fault(instruction, own, base):
            key, message, hint = fault
            log.error(instruction.at(key), message, hint)
    if own.sections and not base:
        _check_functions(own, log)


def _fault(
    instruction: Instruction, own: InstructionSet, base: InstructionSet | None
) -> tuple[str, str, str] | None:
    """The key that is wrong, with a message and a hint."""
    section, role = instruction.section, instruction.role
    sections = (base or own).sections
    keys = [
        k for k in ("section", "role", "merge", "local_if") if getattr(instruction, k)
    ]
    if not keys:
        return None
    if not sections:
        return keys[0], f"`{keys[0]}` needs sections", "give the base set `sections`"
    if base and keys[-1] != "section":
        return keys[-1], f"an extended instruction has no `{keys[-1]}`", "remove it"
    if section and section not in sections:
        hint = did_you_mean(section, sections, "add it to `sections`")
        return "section", f"there is no section `{section}`", hint
    if section and role in _ONLY_IN_FUNCTIONS:
        return "section", f"the role `{role}` is inside a function", "remove `section`"
    if not section and role not in (None, "variable", *_ONLY_IN_FUNCTIONS):
        return "role", f"the role `{role}` needs a section", "add `section`"
    if instruction.merge and (not section or role not in _ROLES_THAT_MERGE):
        message = "only an instruction that always stands in a section can merge"
        return "merge", message, "remove `merge`"
    kinds = visible_kinds(own)
    operands = {o.name: kinds[o.kind] for o in instruction.operands if o.kind in kinds}
    has_result = any(kind.category == "result" for kind in operands.values())
    if role in ("opens_function", "opens_block") and not has_result:
        return "role", f"the role `{role}` needs a result", "add a `result` operand"
    if instruction.merge == "at_finish" and not has_result:
        return "merge", "`at_finish` needs a result", "write `at_once`"
    condition = instruction.local_if
    if bool(condition) != (role == "variable" and bool(section)):
        message = "a variable with a section has `local_if`, and nothing else has"
        return "local_if" if condition else "role", message, "add or remove it"
    if condition:
        kind = operands.get(condition.operand)
        if kind is None or kind.category != "enum":
            hint = did_you_mean(condition.operand, operands, "name one of `operands`")
            return "local_if", f"there is no enum operand `{condition.operand}`", hint
        names = [name for e in kind.enumerants for name in (e.name, *e.aliases)]
        if condition.equals not in names:
            hint = did_you_mean(condition.equals, names, "name one of its values")
            return "local_if", f"`{kind.name}` has no `{condition.equals}`", hint
    return None


def _check_functions(own: InstructionSet, log: Log) -> None:
    roles = {instruction.role for instruction in own.instructions}
    if missing := [role for role in _FUNCTION_ROLES if role not in roles]:
        message = f"no instruction has the role `{missing[0]}`"
        hint = f"a set with sections needs {', '.join(_FUNCTION_ROLES)}"
        log.error(own.at("sections"), message, hint)
    openers = [i for i in own.instructions if i.role == "opens_function"]
    for other in openers[1:]:
        if other.section != openers[0].section:
            message = "all functions stand in one section"
            log.error(other.at("section"), message, f"write `{openers[0].section}`")
