"""The vocabulary of HAT files, which the reader and the writer share."""

from pathlib import PurePosixPath
from typing import Any

from bindsmith.model.items import Convention, Direction, HalfFloat

#: Maps the type names that hatlib knows to Bindsmith's.
NUMBERS = {
    **{f"{u}int{n}_t": f"{u or 'i'}{n}" for u in ("", "u") for n in (8, 16, 32, 64)},
    **{"float": "f32", "double": "f64", "bool": "bool", "void": "void"},
}
HALVES: dict[str, HalfFloat] = {"float16_t": "f16", "bfloat16_t": "bf16"}
USAGES: dict[str, Direction] = {"input": "in", "output": "out", "input_output": "inout"}
CONVENTIONS: dict[str, Convention] = {
    "cdecl": "c",
    "stdcall": "system",
    "fastcall": "fastcall",
    "vectorcall": "vectorcall",
}
#: hatlib writes the first spelling, and HAT's schema has the second.
DEVICE_CONVENTIONS = ("devicecall", "device")


def is_shared(file: str) -> bool:
    return file.lower().endswith((".so", ".dll", ".dylib")) or ".so." in file


def library_among(dependencies: dict[str, Any]) -> str:
    """Pick the library from a HAT file's dependencies.

    A shared library is preferred, since every language can load it.
    """
    target = str(dependencies.get("link_target", ""))
    auxiliary, deployed = dependencies.get("auxiliary"), dependencies.get(
        "deploy_files"
    )
    stem = PurePosixPath(target).stem
    files = [target, auxiliary.get("dynamic") if isinstance(auxiliary, dict) else None]
    if isinstance(deployed, list):
        files += sorted(deployed, key=lambda file: stem not in str(file))
    shared = (file for file in files if isinstance(file, str) and is_shared(file))
    return next(shared, target if target.endswith(".a") else stem)
