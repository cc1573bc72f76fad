"""Reading an instruction's `syntax`: text, with operands in braces."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from bindsmith.passes.machines.bits import Fault
from bindsmith.passes.machines.parts import Choice, Float, Integer, Operand, Vector

_TOKEN = re.compile(r"\{\{|\}\}|\{\s*([^{}]*?)\s*\}|[{}]|[^{}]+")
_SEPARATORS = " ,"
_OPENERS, _CLOSERS = tuple("([{"), tuple(")]}")
#: Stands for all numbers among the ways in which text may start.
_NUMBER = "0"


def split_syntax(syntax: str) -> list[str]:
    """Text and the names of operands, in turn. It starts and ends with text."""
    pieces = [""]
    for token in _TOKEN.finditer(syntax):
        if token[1] is not None:
            pieces += [token[1], ""]
        elif token[0] in ("{", "}"):
            hint = "write {name} for an operand, and {{ or }} for a brace"
            raise Fault("syntax", f"a `{token[0]}` has no partner", hint)
        else:
            pieces[-1] += token[0][0] if token[0] in ("{{", "}}") else token[0]
    return pieces


def text_of(
    pieces: list[str], operands: Mapping[str, Operand]
) -> tuple[str | Operand, ...]:
    """Puts in the operands, each with the text that is left out with it."""
    texts = pieces[::2]
    shown = [operands[name] for name in pieces[1::2]]
    # From right to left, since whether an operand may be left out depends on later ones.
    for at in reversed(range(len(shown))):
        texts[at], shown[at] = _with_plus(texts[at], shown[at])
        _check_joined(texts, shown, at)
        shown[at] = _unmistakable(shown[at], _rivals(texts, shown, at))
    text: list[str | Operand] = []
    for at, operand in enumerate(shown):
        after = texts[at + 1]
        is_last = at + 1 == len(shown) and not after
        if _takes_comma_after(texts, shown, at):
            texts[at + 1] = after.lstrip(_SEPARATORS)
            shown[at] = replace(operand, trail=after.removesuffix(texts[at + 1]))
        elif (
            operand.default is not None or isinstance(operand.value, Choice | Vector)
        ) and (is_last or after.startswith((*_SEPARATORS, *_CLOSERS))):
            kept = texts[at].rstrip(_SEPARATORS)
            text += [kept, replace(operand, lead=texts[at][len(kept) :] + operand.lead)]
            continue
        text += [texts[at], shown[at]]
    return tuple(filter(None, [*text, texts[-1]]))


def _with_plus(before: str, operand: Operand) -> tuple[str, Operand]:
    """A `+` right before a number is that number's sign, and is left out with it."""
    number = operand.value
    if not isinstance(number, Integer) or number.target:
        return before, operand
    is_signed = number.allowed[0][0] < 0
    owns_plus = is_signed or operand.default is not None
    if before.endswith("+") and not operand.lead and owns_plus:
        before, operand = before[:-1], replace(operand, lead="+")
    if operand.lead.endswith("+") and is_signed:
        operand = replace(operand, lead=operand.lead[:-1], plus=True)
    return before, operand


def _check_joined(texts: list[str], shown: list[Operand], at: int) -> None:
    pair = shown[at : at + 2]
    if len(pair) < 2 or texts[at + 1] or pair[1].lead or pair[1].plus:
        return
    values = [operand.value for operand in pair]
    if all(
        isinstance(v, Float) or (isinstance(v, Integer) and not v.enum) for v in values
    ):
        raise _run_together(*pair)


def _run_together(first: Operand, second: Operand) -> Fault:
    message = f"text cannot tell where `{first.name}` ends and `{second.name}` starts"
    return Fault("syntax", message, "put text between them, or give one a `prefix`")


def _rivals(texts: list[str], shown: list[Operand], at: int) -> list[Operand]:
    """The later optional operands that cannot be printed if this one is left out.

    Those that look like it would be read in its place. Any would start a list with a comma.
    """
    operand, found = shown[at], []
    strands_comma = (
        operand.hides_default
        and _opens_list(texts, shown, at)
        and not _is_list_required(texts, shown, at)
    )
    for before, later in zip(texts[at + 1 :], shown[at + 1 :], strict=False):
        if before.strip(_SEPARATORS):
            break
        if _is_optional(later) and (strands_comma or _starts(operand) & _starts(later)):
            found.append(later)
    return found if _is_optional(operand) else []


def _unmistakable(operand: Operand, rivals: list[Operand]) -> Operand:
    """Prints an operand's default whenever one of its rivals is printed."""
    if rivals and operand.default is None:
        raise _run_together(operand, rivals[0])
    if not operand.hides_default or not all(one.hides_default for one in rivals):
        return replace(operand, hides_default=False)
    names = (name for one in rivals for name in (one.name, *one.hidden_with))
    return replace(operand, hidden_with=tuple(dict.fromkeys(names)))


def _takes_comma_after(texts: list[str], shown: list[Operand], at: int) -> bool:
    """The first operand of a list has no comma before it, as in `jalr [rd,] rs`."""
    return (
        shown[at].default is not None
        and _opens_list(texts, shown, at)
        and _is_list_required(texts, shown, at)
    )


def _opens_list(texts: list[str], shown: list[Operand], at: int) -> bool:
    is_first = "".join(texts[:at]).count(" ") == 0 and texts[at] in ("", " ")
    follows_trail = at > 0 and bool(shown[at - 1].trail) and not texts[at]
    opens = is_first or follows_trail or texts[at].rstrip().endswith(_OPENERS)
    return opens and texts[at + 1].startswith(",")


def _is_list_required(texts: list[str], shown: list[Operand], at: int) -> bool:
    """Whether the list has something after this operand that is never left out."""
    for position in range(at + 1, len(texts)):
        if text := texts[position].strip(_SEPARATORS):
            return not text.startswith(_CLOSERS)
        if position < len(shown) and not _is_optional(shown[position]):
            return True
    return False


def _is_optional(operand: Operand) -> bool:
    """Whether the assembler takes no text at all for it."""
    match operand.value:
        case Vector(count=count):
            return not isinstance(count, int)
        case Choice(table=table):
            return any(
                all(isinstance(p, Operand) and _is_optional(p) for p in case.shape.text)
                for case in table.encodings
            )
    return operand.default is not None


def _starts(operand: Operand) -> set[str]:
    """The words and signs with which an operand's text may start."""
    if lead := operand.lead.strip(_SEPARATORS):
        return {lead.lower()}
    return {"+", _NUMBER} if operand.plus else _value_starts(operand.value)


def _value_starts(value: Integer | Float | Choice | Vector) -> set[str]:
    match value:
        case Integer(enum=enum) if enum:
            names = {one.name.lower() for one in enum.values}
            has_numbers = enum.open or any(name[:1].isdigit() for name in names)
            return names | {_NUMBER} if has_numbers else names
        case Vector(element=element):
            return _value_starts(element)
        case Choice(table=table):
            firsts = [case.shape.text[0] for case in table.encodings if case.shape.text]
            return set().union(
                *({p.lower()} if isinstance(p, str) else _starts(p) for p in firsts)
            )
    return {_NUMBER}
