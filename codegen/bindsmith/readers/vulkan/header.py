"""Finds the C headers that Khronos made from a registry, for `verify` to check against."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from bindsmith.model.api import Api
from bindsmith.model.diagnostics import Log
from bindsmith.model.items import Enum, Item, Record
from bindsmith.readers import Truth
from bindsmith.readers.sources import read_text
from bindsmith.readers.vulkan.knowledge import FOREIGN_TYPES, PLATFORMS

_CORE = "vulkan/vulkan_core.h"
_VERSION = re.compile(r"#define VK_HEADER_VERSION (\d+)")
#: With these, the headers have the provisional extensions, and handles that are numbers.
_DEFINES = "#define VK_ENABLE_BETA_EXTENSIONS\n#define VK_USE_64_BIT_PTR_DEFINES 0"
_C_NAMES = {"ulong": "unsigned long", "u32": "uint32_t", "char16": "uint16_t"}


def with_own_headers(
    truth: Truth, registries: Sequence[Path], work: Path, log: Log
) -> Truth:
    """Add Khronos' headers. If they are not found, `verify` checks against the registry alone."""
    folder = _include_folder(registries, truth.api.version, truth.clang_args)
    if folder is None:
        message = "no matching vulkan_core.h was found, so the registry is the truth"
        log.warn(None, message, "name the headers' folder: -- -I FOLDER")
        return replace(truth, api=_without_c_spellings(truth.api))
    (umbrella := work / "registry.h").write_text(_umbrella_header(folder), "utf-8")
    clang_args = (*truth.clang_args, f"-iquote{folder}")
    return Truth(truth.api, (*truth.headers, umbrella), clang_args)


def _include_folder(
    registries: Sequence[Path], version: str, clang_args: Sequence[str]
) -> Path | None:
    """The folder with the headers of this very version: one given with -I, or one nearby."""
    given = re.findall(r"(?:^|\0)-I\0?([^\0]+)", "\0".join(clang_args))
    # Khronos' repository has registry/, and an installation has share/vulkan/registry/.
    ups = ("..", "../../..")
    near = (path.resolve().parent / up / "include" for path in registries for up in ups)
    for folder in (Path(each).resolve() for each in (*given, *near)):
        found = os.path.isfile(folder / _CORE) and _VERSION.search(
            read_text(folder / _CORE)
        )
        if found and found[1] == version.rpartition(".")[2]:
            return folder
    return None


def _umbrella_header(folder: Path) -> str:
    """A header that includes the core and each platform, with no window system's headers."""
    lines = [_DEFINES, f'#include "{_CORE}"']
    for name, type_ in FOREIGN_TYPES.items():
        spelled = re.sub(
            r"\w+", lambda word: _C_NAMES.get(word[0], word[0]), type_ or ""
        )
        lines.append(f"typedef {spelled or f'struct {name}'} {name};")
    headers = [f"vulkan/vulkan_{name}.h" for name in (*PLATFORMS, "beta")]
    # Older video headers use a macro from this one, and do not include it.
    headers.append("vk_video/vulkan_video_codecs_common.h")
    lines += [f'#include "{name}"' for name in headers if os.path.isfile(folder / name)]
    return "\n".join(lines) + "\n"


def _without_c_spellings(api: Api) -> Api:
    """The API as one that no header declares."""
    return replace(api, items=tuple(map(_unspelled, api.items)))


def _unspelled(item: Item) -> Item:
    if type(item) is Record:
        item = replace(
            item, fields=tuple(replace(f, c_spelling="") for f in item.fields)
        )
    elif type(item) is Enum:
        members = tuple(replace(member, c_spelling="") for member in item.members)
        item = replace(item, members=members)
    return replace(item, c_spelling="")
