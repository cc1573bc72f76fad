"""Runs every rule, and gives the lines of the draft."""

from bindsmith.model.api import Api
from bindsmith.suggest.closures import suggest_closures
from bindsmith.suggest.clues import Clues
from bindsmith.suggest.consumed import suggest_consumed
from bindsmith.suggest.draft import Line, lines_of
from bindsmith.suggest.errors import suggest_errors
from bindsmith.suggest.handles import find_objects, suggest_handles
from bindsmith.suggest.pointers import suggest_pointers


def suggest_lines(api: Api) -> list[Line]:
    clues = Clues(api)
    objects = find_objects(clues)
    closures = list(suggest_closures(clues))
    suggestions = [
        *suggest_errors(clues, objects),
        *suggest_handles(clues, objects),
        *suggest_consumed(clues, objects),
        *suggest_pointers(clues, objects, {each.path[0] for each in closures}),
        *closures,
    ]
    return lines_of(suggestions, api)
