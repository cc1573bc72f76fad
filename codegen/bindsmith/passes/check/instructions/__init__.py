"""The rules for instruction sets."""

import re
from collections.abc import Sequence

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.instructions import Encoding, InstructionSet
from bindsmith.model.items import Item
from bindsmith.model.walk import of_kinds
from bindsmith.passes.check.instructions.encoding import check_encoding
from bindsmith.passes.check.instructions.entries import SetChecker
from bindsmith.passes.check.instructions.layout import check_layout

_HASKELL_MODULE = re.compile(r"([A-Z]\w*(\.[A-Z]\w*)*)?", re.ASCII)


def check_instruction_sets(items: Sequence[Item], log: Log) -> None:
    sets = of_kinds(items, (InstructionSet,))
    bases = {own.name: own for own in sets if not own.extends}
    by_name: dict[str, InstructionSet] = {}
    imports: dict[tuple[str, str], InstructionSet] = {}
    for own in sets:
        if by_name.setdefault(own.name, own) is not own:
            hint = "an instruction set has one definition, for all modules and targets"
            log.error(own.at_name(), f"the set `{own.name}` is defined twice", hint)
        if not _HASKELL_MODULE.fullmatch(own.haskell_prefix):
            log.error(
                own.at("haskell_prefix"),
                f"`{own.haskell_prefix}` is not a Haskell module name",
                "join capitalised words with dots, as in Data.Machine",
            )
        if not own.instructions:
            hint = "list them under `instructions`"
            log.error(own.at_name(), f"`{own.name}` has no instructions", hint)
        if not own.extends:
            encoding = own.encoding or Encoding()
            if own.encoding is None:
                hint = "write `encoding: {word: 1, opcode_bits: 8}`, or `extends`"
                log.error(own.at_name(), f"`{own.name}` needs an `encoding`", hint)
            if check_encoding(encoding, log):
                SetChecker(own, None, encoding, log).check()
                check_layout(own, None, log)
        elif base := _base_of(own, bases, log):
            first = imports.setdefault((own.extends, own.imported_as), own)
            if first is not own and own.imported_as:
                message = f"`{first.name}` is imported by the same name"
                log.error(own.at("imported_as"), message, "change one")
            if base.encoding and check_encoding(base.encoding, Log()):
                SetChecker(own, base, base.encoding, log).check()
                check_layout(own, base, log)


def _base_of(
    own: InstructionSet, bases: dict[str, InstructionSet], log: Log
) -> InstructionSet | None:
    if own.encoding:
        message = "an extended set has the encoding of the set that it extends"
        log.error(own.at("encoding"), message, "remove this")
    if not own.imported_as:
        hint = "give the name by which a module imports it"
        log.error(own.at_name(), f"`{own.name}` needs `imported_as`", hint)
    if own.extends not in bases:
        log.error(
            own.at("extends"),
            f"there is no set `{own.extends}` to extend",
            did_you_mean(own.extends, bases, "name a set that has an `encoding`"),
        )
    return bases.get(own.extends)
