"""The SPIR-V grammars of Khronos: the core, and extended instruction sets."""

import re
from collections.abc import Sequence
from pathlib import Path

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.readers import Request
from bindsmith.readers.spirv.grammar import load_grammar
from bindsmith.readers.spirv.sets import core_set, extended_set, standing_alone


def read(paths: Sequence[Path], request: Request, log: Log) -> Api:
    """An extended grammar does not hold its own name: that comes from its file's."""
    cores, extended = [], []
    for path in paths:
        if loaded := load_grammar(path, log):
            if loaded[0].magic_number is None:
                stem = re.sub(r"(?i)^extinst\.|\.grammar$", "", path.stem)
                extended.append(extended_set(*loaded, stem, log))
            else:
                cores.append(core_set(*loaded, log))
    log.stop_on_errors()
    if not cores:
        extended = [standing_alone(own, log) for own in extended]
    alone = len(extended) == 1 and not cores
    main = [*cores, *extended][0]
    return Api(
        name=main.name.lower() if alone else "spirv",
        version=main.version if cores or alone else "",
        doc=f"The {main.imported_as if alone else 'SPIR-V'} instruction set.",
        origin="The grammars in KhronosGroup/SPIRV-Headers (MIT, The Khronos Group Inc.)",
        license="MIT",
        items=(*cores, *extended),
    )
