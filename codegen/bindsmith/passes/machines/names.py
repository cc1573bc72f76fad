"""Checking that what a machine prints can be read again."""

import re

from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Node
from bindsmith.passes.machines.parts import Isa, Operand, Shape, Vector

_NAME = re.compile(r"[!-~]+")
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_SIGNS = {
    "comment": (r"[!-/:-@\[-^`{-~]+", "use punctuation, such as `;`, `#` or `//`"),
    "hex_prefix": (r"0[xX]|[$#&]", "use 0x, `$`, `#` or `&`"),
    "here": (r"[*$.@]?", "use `*`, `$`, `.` or `@`"),
}


def check_names(isa: Isa, log: Log) -> None:
    machine = isa.node
    for key, (pattern, hint) in _SIGNS.items():
        if not re.fullmatch(pattern, sign := getattr(machine, key)):
            log.error(machine.at(key), f"`{sign}` cannot be `{key}`", hint)
            return
    tables = [isa.table, *(choice.table for choice in isa.choices)]
    encodings = [encoding for table in tables for encoding in table.encodings]
    owners = (
        *machine.formats,
        *machine.pseudo_instructions,
        *(encoding.node for encoding in encodings),
    )
    listed = (operand for owner in owners for operand in owner.operands)
    for node in (*machine.enums, *machine.choices, *machine.operands, *listed):
        if not _IDENTIFIER.fullmatch(node.name):
            hint = "use letters, digits and `_`, and start with a letter"
            log.error(node.at_name(), f"`{node.name}` is not a valid name", hint)

    def check_text(node: Node, text: str) -> None:
        if not (text.isascii() and text.isprintable()):
            message = f"the text of `{node.name}` is not printable ASCII"
            log.error(node.at_name(), message, "assembly text is plain")
        elif machine.comment in text:
            message = f"the text of `{node.name}` has `{machine.comment}`"
            hint = "that starts a comment; give the machine another `comment`"
            log.error(node.at_name(), message, hint)

    def check_word(node: Node, word: str) -> None:
        check_text(node, word)
        if not _NAME.fullmatch(word):
            hint = "text spells it as one word; operands go in `syntax`"
            log.error(node.at_name(), f"`{word}` is not one word", hint)

    def check_start(node: Node, shape: Shape) -> None:
        if shape.synopsis.lstrip().startswith((":", "=")):
            message = f"the text of `{node.name}` looks like a label or a constant"
            log.error(node.at_name(), message, "start it with neither `:` nor `=`")

    check_text(machine, f"{machine.hex_prefix} {machine.here} + - . :")
    for encoding in encodings:
        check_text(encoding.node, _literal_text(encoding.shape))
    for encoding in isa.table.encodings:
        check_word(encoding.node, encoding.mnemonic)
        check_start(encoding.node, encoding.shape)
    for pseudo in isa.pseudos:
        check_word(pseudo.node, pseudo.mnemonic)
        check_start(pseudo.node, pseudo.shape)
        check_text(
            pseudo.node, " ".join([_literal_text(pseudo.shape), *pseudo.node.means])
        )
    for modifier in machine.modifiers:
        check_text(modifier, modifier.name)
    for enum in machine.enums:
        if not enum.values:
            log.error(enum.at_name(), f"`{enum.name}` has no values", "add `values`")
        seen: dict[str, str] = {}
        for one in enum.values:
            check_word(one, one.name)
            if not 0 <= one.value < 2**32:
                hint = "named values are unsigned, and have at most 32 bits"
                log.error(one.place, f"`{one.name}` is {one.value}", hint)
            if one.name.lower() in seen:
                message = f"`{enum.name}` has `{seen[one.name.lower()]}` already"
                log.error(one.place, message, "the assembler ignores case")
            seen[one.name.lower()] = one.name


def _literal_text(shape: Shape) -> str:
    pieces = []
    for piece in shape.text:
        pieces.append(piece.lead if isinstance(piece, Operand) else piece)
        if isinstance(piece, Operand) and isinstance(piece.value, Vector):
            pieces.append(piece.value.separator)
    return " ".join(pieces)
