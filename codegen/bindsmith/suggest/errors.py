"""Finds a library's status codes, the functions that return them, and their messages."""

import re
from collections.abc import Iterator

from msgspec import Struct

from bindsmith.model.items import Constant, Enum, Function, Record
from bindsmith.model.types import BOOL, PRIMITIVES, Named, Type
from bindsmith.model.walk import of_kinds
from bindsmith.suggest.clues import Clues, said_of_result, words
from bindsmith.suggest.draft import Suggestion
from bindsmith.suggest.handles import Objects

_INT = PRIMITIVES["i32"]
_SUCCESS = re.compile(r"(OK|OKAY|SUCCESS|NO_?ERROR|ERROR_NONE)$", re.IGNORECASE)
_PROGRESS = ("ROW", "DONE", "STREAM_END", "SUSPENDED")
_PREDICATE = re.compile(r"is_?(error|failure|failed)$", re.IGNORECASE)
_EXPLAINS = re.compile(
    r"(err(or)?|status|result)_?(to_?)?(str(ing)?|msg|message|name|text|last)$"
    r"|(str|get_?|last_?|z)err(or)?$",
    re.IGNORECASE,
)
_REPORTS = re.compile(
    r"(get|last)_?(last_?)?(err(or|no)?|status)(_?code)?$", re.IGNORECASE
)
_MAY_FAIL = re.compile(r"\berror|\bfail|on success", re.IGNORECASE)
_NONZERO_FAILS = re.compile(
    r"non-?zero (error|(value |code )?(on|for|if) (fail|error))", re.IGNORECASE
)
_ONLY_STATUS = re.compile(
    r"(0|zero)( on success| if successful)?[ ,;]*(or )?(an )?(error code|-1 on \w+)"
    r"( otherwise)?\.?",
    re.IGNORECASE,
)


class _Codes(Struct, frozen=True):
    """Named integers, of which one means success."""

    ok: str
    values: dict[str, int]
    enum: Enum | None = None

    @property
    def are_negative(self) -> bool:
        return min(self.values.values()) < 0


def suggest_errors(clues: Clues, objects: Objects) -> Iterator[Suggestion]:
    yield from _by_predicate(clues, objects)
    unreturned = []
    for codes in _enums(clues):
        assert codes.enum
        users = [
            f
            for f in clues.functions
            if clues.index.item_behind(f.returns) is codes.enum
        ]
        if len(users) > 1 and not any(map(clues.index.error_of, users)):
            why = f"{len(users)} functions return it, and `{codes.ok}` sounds like success"
            yield _error(clues, objects, codes, users[0].returns, why)
            for user in users:
                if _REPORTS.search(user.name):
                    why = "its name says that it tells of another call's failure"
                    yield Suggestion("edit", (user.name,), {"error": False}, why)
        elif not users and codes.are_negative and not codes.values[codes.ok]:
            unreturned.append(codes)
    plain = [*unreturned, *_constants(clues)]
    if plain:
        yield from _by_integer(clues, objects, max(plain, key=lambda c: len(c.values)))


def _by_integer(clues: Clues, objects: Objects, codes: _Codes) -> Iterator[Suggestion]:
    """Suggest an error for functions that return `int`.

    An `int` may be a count as well as a status, so each function needs evidence of its
    own.
    """
    makers = {f.name for each in objects.values() for f, out in each.givers if out}
    users = {}
    for function in clues.functions:
        is_kin = function.name.lower().startswith(words(codes.ok)[0])
        if function.returns != _INT or function.error is not None or not is_kin:
            continue
        if _MAY_FAIL.search(said_of_result(function)):
            users[function.name] = function, "its comment speaks of failure"
        elif function.name in makers:
            users[function.name] = function, "its result comes through a pointer"
    if len(users) < 2:
        return
    why = f"`{codes.ok}` is zero, among {len(codes.values)} codes"
    type_ = Named(codes.enum.name) if codes.enum else _INT
    said = [said_of_result(function) for function, _ in users.values()]
    # Then positive values fail too. They are often the system's error numbers.
    if 2 * sum(bool(_NONZERO_FAILS.search(text)) for text in said) > len(said):
        codes = _Codes(codes.ok, {codes.ok: 0}, codes.enum)
        why += "; the comments say that any other value is a failure"
    error = _error(clues, objects, codes, type_, why)
    yield error
    for name, (function, why) in users.items():
        yield Suggestion("edit", (name,), {"error": error.path[0]}, why, _INT)
        if _ONLY_STATUS.fullmatch(said_of_result(function)):
            why = "its comment gives it no other value"
            yield Suggestion("edit", (name,), {"status": True}, why, _INT)
        elif name in makers and any(_is_progress(n, codes.ok) for n in codes.values):
            yield Suggestion("edit", (name,), {"success": [codes.ok]}, why, _INT)


def _by_predicate(clues: Clues, objects: Objects) -> Iterator[Suggestion]:
    for test in clues.functions:
        if not _PREDICATE.search(test.name) or len(test.params) != 1:
            continue
        type_, prefix = test.params[0].type, _PREDICATE.sub("", test.name)
        answers = test.returns == BOOL or clues.is_integer(test.returns)
        users = [
            f
            for f in clues.functions
            if f.returns == type_ and f.name.startswith(prefix) and f is not test
            if f.error is None
        ]
        if answers and users and clues.is_integer(type_):
            name = clues.new_name(f"{prefix.lower()}_error", "Code")
            keys = {"type": str(type_), "fails": test.name}
            why = f"`{test.name}` sounds like the test for a failure"
            yield Suggestion(
                "errors", (name,), keys | _message(clues, objects, type_), why
            )
            for user in users:
                why = f"`{test.name}` takes what it returns"
                yield Suggestion("edit", (user.name,), {"error": name}, why, type_)


def _enums(clues: Clues) -> Iterator[_Codes]:
    for enum in {e.name: e for e in of_kinds(clues.api.items, [Enum])}.values():
        values = {member.name: member.value for member in enum.members}
        ranked = sorted(values, key=lambda name: abs(values[name]))
        ok = next((n for n in ranked if values[n] in (0, 1) and _SUCCESS.search(n)), "")
        if ok and len(values) > 1 and not enum.flags:
            yield _Codes(ok, values, enum)


def _constants(clues: Clues) -> Iterator[_Codes]:
    """Yield each family of constants that share a prefix with a success code, such as
    `SQLITE_OK`.
    """
    constants = of_kinds(clues.api.items, [Constant])
    values = {c.name: c.value for c in constants if type(c.value) is int}
    for ok, value in values.items():
        if value == 0 and (prefix := _SUCCESS.sub("", ok)) not in (ok, ""):
            family = {n: v for n, v in values.items() if n.startswith(prefix)}
            failures = {n: v for n, v in family.items() if "ERR" in n}
            progress = {n: v for n, v in family.items() if _is_progress(n, ok)}
            if failures:
                yield _Codes(ok, {ok: 0} | failures | progress)


def _error(
    clues: Clues, objects: Objects, codes: _Codes, type_: Type, why: str
) -> Suggestion:
    keys: dict[str, object] = {"type": str(type_)}
    # Where failures are negative, any other value may be a count or a kind of success.
    has_others = max(codes.values.values()) > 0 or not _is_returned(clues, type_)
    is_zero = not codes.values[codes.ok]
    if codes.are_negative and is_zero and (has_others or type_ == _INT):
        keys["fails"] = "negative"
    else:
        keys["success"] = [
            codes.ok,
            *(n for n in codes.values if _is_progress(n, codes.ok)),
        ]
    name = clues.new_name(f"{words(codes.ok)[0]}_error", "Code")
    return Suggestion("errors", (name,), keys | _message(clues, objects, type_), why)


def _is_progress(name: str, ok: str) -> bool:
    return name.removeprefix(_SUCCESS.sub("", ok)) in _PROGRESS


def _is_returned(clues: Clues, type_: Type) -> bool:
    return any(function.returns == type_ for function in clues.functions)


def _message(clues: Clues, objects: Objects, code: Type) -> dict[str, object]:
    """Find the functions that explain a failure, the most specific first.

    A handle's or the thread's last message says more than the fixed text of a code.
    """
    sources: dict[int, str] = {}
    for function in sorted(clues.functions, key=lambda f: len(f.name)):
        is_old = function.deprecated is not None or "@deprecated" in function.doc
        if is_old or len(function.params) > 1 or not _EXPLAINS.search(function.name):
            continue
        rank = _rank(clues, objects, function, code)
        if rank is not None and (source := _source(clues, function)):
            sources.setdefault(rank, source)
    return {"message": [sources[rank] for rank in sorted(sources)]} if sources else {}


def _rank(clues: Clues, objects: Objects, function: Function, code: Type) -> int | None:
    if not function.params:
        return 1
    taken = function.params[0].type
    if (pointee := clues.pointee(taken)) and pointee.name in objects:
        return 0
    return 2 if clues.index.unalias(taken) == clues.index.unalias(code) else None


def _source(clues: Clues, function: Function) -> str:
    if clues.points_at(function.returns, "char"):
        return function.name
    record = clues.pointee(function.returns)
    for field in record.fields if type(record) is Record else ():
        if field.name in ("message", "msg") and clues.points_at(field.type, "char"):
            return f"{function.name}.{field.name}"
    return ""
