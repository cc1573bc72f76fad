"""Guesses what each pointer is: text, a slice, a result or a reference."""

import re
from collections.abc import Container, Iterator, Sequence

from bindsmith.model.items import Declarator, Function, Param, Record, Routine
from bindsmith.model.types import Array, Type
from bindsmith.model.walk import of_kinds
from bindsmith.suggest.clues import Clues, said_of, words
from bindsmith.suggest.draft import Suggestion
from bindsmith.suggest.handles import Objects, frees, is_object
from bindsmith.suggest.lengths import BYTES, length_of

_OWN_SIZES = (["cb", "size"], ["dw", "size"], ["struct", "size"])
_MAY_BE_NULL = re.compile(
    r"(can|may|might)( \w+)? be null|or null|null (for|to|if)|if (not )?null|\(optional\)",
    re.IGNORECASE,
)

_IS_KEPT = re.compile(
    r"must (be|remain|stay) (valid|alive) (while|until|as long as|for the life)|must outlive",
    re.IGNORECASE,
)

Guess = tuple[dict[str, object], str]


def suggest_pointers(
    clues: Clues, objects: Objects, closures: Container[str]
) -> Iterator[Suggestion]:
    """Suggest keys for pointers.

    In a callback that is not among `closures`, only text gets any.
    """
    routines: list[Routine] = [*clues.functions, *clues.callbacks]
    for routine in routines:
        if clues.is_text(routine.returns) and not routine.string:
            why = "it returns constant characters"
            yield _edit((routine.name,), ({"string": True}, why), routine.returns)
        for param in routine.params:
            if not clues.pointer(param.type) or _is_described(param):
                continue
            path = routine.name, param.name
            if type(routine) is Function and _is_kept(clues, objects, param, routine):
                why = "the comment says that it must stay valid after the call"
                yield _edit(path, ({"retained": True}, why))
                continue
            if "realloc" in routine.name.lower() and clues.is_untyped(param.type):
                continue  # The size beside it is the new one.
            guess = _slice(clues, objects, param, routine.params)
            guess = guess or _single(clues, objects, param, routine)
            if type(routine) is not Function and routine.name not in closures:
                if guess is _TEXT:
                    yield _edit(path, guess, param.type)
                continue
            if guess:
                yield _edit(path, guess, param.type)
            is_wrapped = guess or is_object(clues, objects, param)
            is_result = guess and guess[0] == {"dir": "out"}
            may_be_null = _MAY_BE_NULL.search(said_of(param, routine))
            if is_wrapped and may_be_null and not is_result and not param.optional:
                yield _edit(path, ({"optional": True}, "its comment allows NULL"))
    for record in {r.name: r for r in of_kinds(clues.api.items, [Record])}.values():
        # The C library's own records, such as `FILE`, come along with many headers.
        if not record.name.startswith(("_IO_", "__")):
            yield from _fields(clues, objects, record)


def _is_kept(clues: Clues, objects: Objects, param: Param, routine: Routine) -> bool:
    if param.retained or is_object(clues, objects, param):
        return False
    subject = rf"([@\\][ap] |`){re.escape(param.name)}\b`?( \w+){{0,2}} "
    is_named = re.search(
        rf"{subject}({_IS_KEPT.pattern})", " ".join(routine.doc.split())
    )
    return bool(is_named or _IS_KEPT.search(said_of(param, routine)))


def _edit(path: tuple[str, ...], guess: Guess, type_: Type | None = None) -> Suggestion:
    names_sibling = "length" in guess[0] or "byte_length" in guess[0]
    return Suggestion("edit", path, *guess, None if names_sibling else type_)


def _is_described(declarator: Declarator) -> bool:
    sizes = (
        declarator.length,
        declarator.byte_length,
        getattr(declarator, "direction", None),
    )
    return (
        declarator.string or declarator.array or any(size is not None for size in sizes)
    )


def _fields(clues: Clues, objects: Objects, record: Record) -> Iterator[Suggestion]:
    for field in () if record.union else record.fields:
        path, behind = (record.name, field.name), clues.index.unalias(field.type)
        if _is_described(field) or field.default is not None:
            continue
        if field is record.fields[0] and words(field.name) in _OWN_SIZES:
            yield _edit(
                path, ({"default": "sizeof"}, "it sounds like the record's size")
            )
        elif guess := _slice(clues, objects, field, record.fields):
            yield _edit(path, guess, field.type)
        elif clues.is_text(field.type):
            yield _edit(path, _TEXT, field.type)
        elif type(behind) is Array and behind.length and str(behind.element) == "char":
            yield _edit(path, ({"string": True}, "it is an array of characters"))


_TEXT: Guess = {"string": True}, "constant characters with no length beside them"


def _slice(
    clues: Clues,
    objects: Objects,
    declarator: Declarator,
    siblings: Sequence[Declarator],
) -> Guess | None:
    pointee = clues.pointee(declarator.type)
    if (pointee and pointee.name in objects) or not (
        other := length_of(clues, declarator, siblings)
    ):
        return None
    in_bytes = not clues.points_at(declarator.type, *BYTES) and {"bytes", "cb"} & {
        *words(other.name)
    }
    keys: dict[str, object] = {"byte_length" if in_bytes else "length": other.name}
    return keys, f"`{other.name}` sounds like its length"


def _single(
    clues: Clues, objects: Objects, param: Param, routine: Routine
) -> Guess | None:
    pointer = clues.pointer(param.type)
    assert pointer
    if clues.is_text(param.type):
        return _TEXT
    if is_object(clues, objects, param) or clues.points_at(param.type, *BYTES):
        return None
    if any(
        length_of(clues, other, routine.params) is param for other in routine.params
    ):
        return None
    if pointer.const:
        is_one = clues.pointee(param.type) and not param.name.endswith("s")
        is_one = is_one or words(param.name)[-1] in ("opts", "options")
        return (
            ({"dir": "in"}, "a constant record with no length beside it")
            if is_one
            else None
        )
    if type(routine) is not Function or frees(routine):
        return None
    if clues.pointee(pointer.target):
        return {"dir": "out"}, "a pointer to a pointer usually receives one"
    if "out" in words(param.name) and not clues.pointer(pointer.target):
        return {"dir": "out"}, "its name says that it is a result"
    return None
