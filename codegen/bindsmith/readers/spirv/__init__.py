"""The SPIR-V grammars of Khronos: the core, and extended instruction sets."""

import re
from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log, Place
from bindsmith.readers import Request
from bindsmith.readers.spirv.grammar import load_grammar
from bindsmith.readers.spirv.knowledge import ORIGIN, import_name, is_published
from bindsmith.readers.spirv.layout import with_debug_sections
from bindsmith.readers.spirv.sets import core_set, extended_set, standing_alone


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    cores, extended = [], []
    are_khronos = True
    for path in paths:
        if loaded := load_grammar(path, log):
            if loaded[0].magic_number is None:
                stem = _stem(path, loaded[1], log)
                are_khronos &= is_published(stem)
                extended.append(extended_set(*loaded, stem, log))
            else:
                cores.append(core_set(*loaded, log))
    log.stop_on_errors()
    if not cores:
        extended = [standing_alone(own, log) for own in extended]
    elif cores[0].sections:
        extended = [with_debug_sections(own) for own in extended]
    alone = len(extended) == 1 and not cores
    main = [*cores, *extended][0]
    return Api(
        name=main.name.lower() if alone else "spirv",
        version=main.version if cores or alone else "",
        doc=f"The {main.imported_as if alone else 'SPIR-V'} instruction set.",
        origin=ORIGIN if are_khronos else ", ".join(path.name for path in paths),
        license="MIT" if are_khronos else "",
        items=(*cores, *extended),
    )


def _stem(path: Path, place: Place, log: Log) -> str:
    """An extended grammar does not hold its own name: that comes from its file's."""
    stem, cuts = re.subn(r"(?i)^extinst\.|\.grammar$", "", path.stem)
    if cuts < 2 and not is_published(stem):
        message = f"going by the file's name, modules import this set as `{import_name(stem)}`"
        log.warn(place, message, "name the file extinst.NAME.grammar.json")
    return stem
