"""Guesses which calls take over an object, so that its owner must not free it again."""

import re
from collections.abc import Iterator

from bindsmith.model.items import Function, Param
from bindsmith.suggest.clues import Clues, said_of, words
from bindsmith.suggest.draft import Suggestion
from bindsmith.suggest.handles import Objects, commits_beside, frees

_STORES = {"set", "setn", "add", "append", "prepend", "insert", "push", "put", "update"}
_STEALS = {"new", "steal", "take"}
_TAKES_OVER = re.compile(
    r"takes? (over )?(the )?ownership|ownership (\w+ ){0,3}transferred|steals|is stolen",
    re.IGNORECASE,
)
_DENIES = re.compile(r"\b(not?|never|without|caller)\b|n't", re.IGNORECASE)
_CHECK = "check that, and write `on_success` if a failed call leaves it yours"


def suggest_consumed(clues: Clues, objects: Objects) -> Iterator[Suggestion]:
    for found in objects.values():
        free = found.destructor
        # Where a transaction has a plain destructor, committing it does not free it.
        for commit in () if frees(free) else commits_beside(clues, free):
            why = f"it sounds like the other way to end what `{free.name}` ends"
            yield _consumed(commit, commit.params[0], why)
        for function in clues.functions:
            is_version = re.fullmatch(rf"{re.escape(free.name)}_?v?\d", function.name)
            if is_version and _objects_taken(clues, objects, function):
                why = f"it sounds like another version of `{free.name}`"
                taken = _objects_taken(clues, objects, function)[0]
                yield _consumed(function, taken, why)
    for function in clues.functions:
        params = _objects_taken(clues, objects, function)
        for param in params:
            said = said_of(param, function)
            if _TAKES_OVER.search(said) and not _DENIES.search(said):
                why = "its comment says that the call takes it over"
                yield _consumed(function, param, why)
            elif param is params[-1] and _sounds_stolen(function, param):
                why = "the name suggests that the call takes over what it stores"
                yield _consumed(function, param, why)


def _objects_taken(clues: Clues, objects: Objects, function: Function) -> list[Param]:
    """The parameters that are objects, and that the call could take over."""
    return [
        param
        for param in function.params
        if (pointee := clues.pointee(param.type))
        and pointee.name in objects
        and (pointer := clues.pointer(param.type))
        and not (pointer.const or param.consumed)
    ]


def _sounds_stolen(function: Function, param: Param) -> bool:
    """Whether the call is like `list_append_new(list, item)`, and `param` is not the list."""
    name = words(function.name)
    verb = next((n for n, word in enumerate(name) if word in _STORES), len(name))
    return param is not function.params[0] and not _STEALS.isdisjoint(name[verb:])


def _consumed(function: Function, param: Param, why: str) -> Suggestion:
    path = function.name, param.name
    return Suggestion("edit", path, {"consumed": True}, f"{why}; {_CHECK}")
