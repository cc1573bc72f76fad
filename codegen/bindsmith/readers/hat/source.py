"""Finding places in a HAT file."""

from bindsmith.model.diagnostics import Steps
from bindsmith.readers.documents.toml_file import TomlSource

#: Maps the native format's keys, which the checker's errors use, to HAT's keys.
_HAT_KEYS: dict[str | int, str] = {
    "type": "declared_type",
    "dir": "usage",
    "strides": "affine_map",
    "offset": "affine_offset",
}


class HatSource(TomlSource):
    hint = "all of a HAT file is TOML, to which the lines of `#ifdef` are comments"

    def locate(self, steps: Steps, on_key: bool) -> tuple[int, int]:
        if steps[2:3] == ("extensions",):
            steps = ("target", "required", "CPU", "extensions")
        elif len(steps) == 5:
            steps = (*steps[:4], _HAT_KEYS.get(steps[4], steps[4]))
        return super().locate(steps, on_key)
