"""Finds the types that one function makes and another frees."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from bindsmith.model.items import Function, Handle, Opaque, Param
from bindsmith.model.types import Named, Pointer
from bindsmith.model.walk import of_kinds
from bindsmith.suggest.clues import Clues, said_of, said_of_result, words
from bindsmith.suggest.draft import Suggestion
from bindsmith.suggest.lengths import length_of

_FREES = re.compile(
    r"free|destroy|close|delete|release|unref|decref|finalize|dispose|cleanup",
    re.IGNORECASE,
)
_ABORTS = re.compile(r"abort|rollback|discard|cancel", re.IGNORECASE)
_MAKES = re.compile(
    r"new|create|open|alloc|dup|copy|clone|init|make|load|parse|connect|_ref$|incref|retain"
    r"|compile(?![a-z])|prepare(?![a-z])",
    re.IGNORECASE,
)
_BEGINS = {"begin", "start"}
_FINDS = {"get", "find", "lookup", "peek", "by", "for", "from", "first", "last"}
_FINDS |= {"default", "current", "main", "global", "shared", "instance"}
_STAYS_OWNED = re.compile(
    r"(not|n't|never) (be |need to be )?free|owned by (?!(the )?(user|caller))|borrowed",
    re.IGNORECASE,
)


class Object(Struct, frozen=True):
    name: str
    #: The pointer type that the handle wraps.
    type: str
    destructor: Function
    #: The functions that produce such an object, each with its output parameter, or
    #: None if it is returned.
    givers: list[tuple[Function, Param | None]]


#: By the name of the record or the opaque type that each points at.
Objects = Mapping[str, Object]


def find_objects(clues: Clues) -> Objects:
    givers: dict[str, list[tuple[Function, Param | None]]] = {}
    destructors: dict[str, Function] = {}
    for function in sorted(clues.functions, key=_unlikeliness):
        if _is_destructor(function) and (
            freed := clues.pointee(function.params[0].type)
        ):
            destructors.setdefault(freed.name, function)
            continue
        if given := clues.pointee(function.returns):
            givers.setdefault(given.name, []).append((function, None))
        for param in function.params:
            pointer = clues.pointer(param.type)
            given = (
                clues.pointee(pointer.target) if pointer and not pointer.const else None
            )
            if given and not length_of(clues, param, function.params):
                givers.setdefault(given.name, []).append((function, param))
    for function in clues.functions:
        if commits_beside(clues, function) and (
            ended := clues.pointee(function.params[0].type)
        ):
            destructors.setdefault(ended.name, function)
    handles = of_kinds(clues.api.items, [Handle])
    taken = {clues.index.underlying(Named(handle.name)) for handle in handles}
    objects = {}
    for pointee, destructor in sorted(destructors.items()):
        spelled = destructor.params[0].type
        if pointee in givers and Pointer(Named(pointee)) not in taken:
            # If the header has a typedef for the pointer, the handle takes its name and
            # replaces it.
            name = str(spelled.target if type(spelled) is Pointer else spelled)
            if type(spelled) is Pointer:
                name = clues.new_name(name.removesuffix("_t"), "Handle")
            objects[pointee] = Object(name, f"{pointee}*", destructor, givers[pointee])
    return objects


def suggest_handles(clues: Clues, objects: Objects) -> Iterator[Suggestion]:
    for pointee, found in objects.items():
        free = found.destructor.name
        verb = _FREES.search(free) or _ABORTS.search(free)
        assert verb
        keys: dict[str, object] = {"type": found.type, "free": free, "invalid": 0}
        if verb.start():
            keys["methods"] = f"{free[: verb.start()]}*"
        makers = [g for g in found.givers if not _why_borrowed(*g)] or found.givers
        reason = (
            f"`{makers[0][0].name}` gives one, and `{free}` sounds like its destructor"
        )
        if add_ref := _add_ref(clues, free):
            keys["add_ref"] = add_ref
        parents = {_first_object(clues, objects, maker) for maker, _ in makers}
        parents.discard(pointee)
        if len(parents) == 1 and (parent := parents.pop()):
            keys["parent"] = objects[parent].name
            reason += f"; it is always made from a `{parent}`"
        if doubts := _doubtful_takers(clues, objects, found):
            reason += (
                f"; check whether {doubts} frees or takes over an argument,"
                " which then needs `consumed: true`"
            )
        yield Suggestion("handles", (found.name,), keys, reason)
        for function, param in found.givers:
            is_made = bool(add_ref) and _is_built_from_values(clues, function)
            is_made |= not frees(found.destructor) and not _BEGINS.isdisjoint(
                words(function.name)
            )
            if why := _why_borrowed(function, param, is_made):
                path = (function.name, param.name) if param else (function.name,)
                yield Suggestion("edit", path, {"borrowed": True}, why)


def is_object(clues: Clues, objects: Objects, param: Param) -> bool:
    """Whether a parameter points at an object that only the library can make."""
    pointee = clues.pointee(param.type)
    return type(pointee) is Opaque or bool(pointee and pointee.name in objects)


def frees(function: Function) -> bool:
    return bool(_FREES.search(function.name))


def commits_beside(clues: Clues, abort: Function) -> list[Function]:
    """If a function sounds like `txn_abort`, the functions like `txn_commit` that pair with it."""
    if len(abort.params) != 1 or abort.variadic or not _ABORTS.search(abort.name):
        return []
    ended = clues.pointee(abort.params[0].type)
    return [
        function
        for function in clues.functions
        if function.params
        and clues.pointee(function.params[0].type) is ended
        and words(function.name) == words(_ABORTS.sub("Commit", abort.name))
    ]


def _doubtful_takers(clues: Clues, objects: Objects, found: Object) -> str:
    """Names the functions that might end an object's life, or build one from other objects."""
    own = clues.pointee(found.destructor.params[0].type)
    names = [
        function.name
        for function in clues.functions
        if function is not found.destructor
        and function.params
        and clues.pointee(function.params[0].type) is own
        and frees(function)
    ]
    names += [
        maker.name
        for maker, _ in found.givers
        if "new" in words(maker.name) and _first_object(clues, objects, maker)
    ]
    return " or ".join(f"`{name}`" for name in dict.fromkeys(names))


def _unlikeliness(function: Function) -> tuple[bool, int, str]:
    """A sort key that puts likely destructors first.

    `git_branch_delete`, for one, frees nothing.
    """
    return "delete" in function.name.lower(), len(function.name), function.name


def _is_destructor(function: Function) -> bool:
    return len(function.params) == 1 and not function.variadic and frees(function)


def _is_built_from_values(clues: Clues, function: Function) -> bool:
    """Whether a function takes only numbers and text, and does not sound like a lookup.

    Then no argument can own its result. Libraries that count references often name such
    a constructor after the value alone, as in `tree_integer(42)`.
    """
    types = (param.type for param in function.params)
    takes_values = all(not clues.pointer(t) or clues.is_text(t) for t in types)
    return takes_values and _FINDS.isdisjoint(words(function.name))


def _why_borrowed(
    function: Function, param: Param | None, is_made: bool = False
) -> str:
    said = said_of(param, function) if param else said_of_result(function)
    if _STAYS_OWNED.search(said) or (not param and _STAYS_OWNED.search(function.doc)):
        return "its comment says that the library owns it"
    if param is None and not is_made and not _MAKES.search(function.name):
        return "its name does not say that it makes a new one"
    return ""


def _add_ref(clues: Clues, destructor: str) -> str:
    verbs = ("unref", "decref", "release")
    stems = [word for word in words(destructor) if word not in verbs]
    for function in clues.functions if stems != words(destructor) else ():
        own = words(function.name)
        rest = [word for word in own if word not in ("add", "ref", "incref", "retain")]
        if rest == stems != own and len(function.params) == 1:
            return function.name
    return ""


def _first_object(clues: Clues, objects: Objects, function: Function) -> str:
    pointees = (clues.pointee(param.type) for param in function.params)
    return next((p.name for p in pointees if p and p.name in objects), "")
