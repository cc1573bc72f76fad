"""Checking what only the assembler knows: pseudo-instructions and modifiers."""

import ast
import re
from contextlib import suppress

from bindsmith.model.diagnostics import Log, did_you_mean
from bindsmith.model.machines import Machine, Modifier, PseudoInstruction
from bindsmith.passes.machines.bits import Fault
from bindsmith.passes.machines.encodings import Encodings, Reported, faults_of
from bindsmith.passes.machines.parts import Choice, Pseudo, Shape, Vector
from bindsmith.passes.machines.syntax import split_syntax

DIRECTIVES = (
    *(".byte", ".2byte", ".4byte", ".8byte", ".float", ".double"),
    *(".ascii", ".asciz", ".zero", ".balign"),
)
_MODIFIER = re.compile(r"%?[A-Za-z_][A-Za-z0-9_]*")
_FORMULA = re.compile(r"(?:0x[0-9a-fA-F]++|[0-9]++|x|<<|>>|[-+*&|^~() ]){1,200}")
_OPERATIONS = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


def resolve_pseudos(
    machine: Machine, encodings: Encodings, log: Log
) -> tuple[Pseudo, ...]:
    if not machine.pseudo_instructions:
        return ()
    formats = {one.name: one.suffix for one in machine.formats}
    # The value says whether a suffix may follow the word.
    words = dict.fromkeys(DIRECTIVES, False)
    for one in machine.instructions:
        word = (one.mnemonic or one.name).lower()
        words[word] = bool(words.get(word) or one.suffix or formats.get(one.format))
    found = []
    for node in machine.pseudo_instructions:
        with suppress(Reported):
            shape = encodings.shape_alone(node)
            with faults_of(node, log):
                lines = _lines(node, shape, words)
            mnemonic = node.mnemonic or node.name
            found.append(Pseudo(node=node, mnemonic=mnemonic, shape=shape, lines=lines))
    return tuple(found)


def _lines(
    node: PseudoInstruction, shape: Shape, words: dict[str, bool]
) -> tuple[tuple[str, ...], ...]:
    if not node.means:
        hint = "give the line that it stands for, or a list of lines"
        raise Fault("", f"`{node.name}` needs `means`", hint)
    try:
        lines = tuple(tuple(split_syntax(line.strip())) for line in node.means)
    except Fault as fault:
        raise Fault("means", fault.message, fault.hint) from None
    for line in lines:
        word = line[0].partition(" ")[0].lower()
        stems = tuple(stem for stem, has_suffix in words.items() if has_suffix)
        if word not in words and not word.startswith(stems):
            hint = did_you_mean(word, words, "start with a real one, or a directive")
            raise Fault("means", f"there is no instruction `{word}`", hint)
    own = [operand.name for operand in shape.operands]
    used = [name for line in lines for name in line[1::2]]
    for name in used:
        if name not in own:
            hint = did_you_mean(name, own, f"add {{{name}}} to `syntax`")
            raise Fault("means", f"`{node.name}` has no operand `{name}`", hint)
    for operand in shape.operands:
        value = operand.value
        if operand.name not in used:
            message = f"`means` does not have `{operand.name}`"
            raise Fault("means", message, f"add {{{operand.name}}}")
        if isinstance(value.element if isinstance(value, Vector) else value, Choice):
            hint = "write a pseudo-instruction for each case, with one `mnemonic`"
            raise Fault("", "a pseudo-instruction cannot hold a choice", hint)
    return lines


def resolve_modifiers(machine: Machine, log: Log) -> dict[str, str]:
    found = {}
    for node in machine.modifiers:
        with suppress(Reported), faults_of(node, log):
            if not _MODIFIER.fullmatch(node.name):
                hint = "use letters, digits and `_`, perhaps after `%`"
                raise Fault("", f"`{node.name}` is not a valid name", hint)
            if node.name.lower() in found:
                message = f"there is a modifier `{node.name.lower()}` already"
                raise Fault("", message, "the assembler ignores case")
            found[node.name.lower()] = _formula(node)
    return found


def _formula(node: Modifier) -> str:
    """These operators have the same precedence in C and in Python."""
    with suppress(SyntaxError):
        if _FORMULA.fullmatch(node.means):
            tree = ast.parse(node.means.strip(), mode="eval")
            if all(map(_is_arithmetic, ast.walk(tree))):
                return ast.unparse(tree)
    hint = "use `x`, numbers, parentheses and + - * & | ^ ~, and shift by 0 to 64"
    raise Fault("means", f"`{node.means}` is not a formula", hint)


def _is_arithmetic(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(op=ast.LShift() | ast.RShift(), right=count):
            return isinstance(count, ast.Constant) and count.value in range(65)
        case ast.Name(id=name):
            return name == "x"
    is_known = isinstance(node, (*_OPERATIONS, ast.Constant, ast.Load))
    return is_known and not isinstance(node, ast.Pow)
