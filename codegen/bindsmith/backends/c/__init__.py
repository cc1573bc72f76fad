"""The C back end: headers for C11 and C++17."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bindsmith.backends.c.conditions import targets_view
from bindsmith.backends.c.context import Context
from bindsmith.backends.c.docs import paragraphs
from bindsmith.backends.c.names import TAGGED, needs_unknown
from bindsmith.backends.c.parts import Part, Parts
from bindsmith.backends.c.sections import Content, Sections
from bindsmith.backends.c.types import VectorView
from bindsmith.backends.guard import guard_of
from bindsmith.backends.naming import Scope, file_name
from bindsmith.backends.package import Addon, Batch, Draft, File, Package, Plan
from bindsmith.backends.shim import shim_file, shim_name
from bindsmith.model.api import Skipped
from bindsmith.model.items import Enum, Function, Item, Variable
from bindsmith.model.types import GUID, HRESULT
from bindsmith.model.walk import TYPE_ITEMS, of_kinds
from bindsmith.passes.order import dependencies_first, prerequisites
from bindsmith.passes.written_order import in_written_order


class _ModuleSummary(NamedTuple):
    vectors: dict[str, VectorView]
    has_atomics: bool
    skipped: list[Skipped]


def plan(package: Package, addons: Sequence[Addon]) -> Plan | Draft[_ModuleSummary]:
    headers = _Headers(Context(package), addons)
    return headers.for_modules() if len(package.api.modules) > 1 else headers.single()


class _Headers:
    def __init__(self, context: Context, addons: Sequence[Addon]) -> None:
        self._addon_headers = [path for addon in addons for path in addon.modules]
        self._context = context
        self._package = context.package
        self._api = context.package.api
        self._sections = Sections(context)
        self._items = in_written_order(self._api)
        types: list[Item] = [*of_kinds(self._items, TYPE_ITEMS)]
        types.sort(key=lambda item: type(item) is not Enum)
        self._needs: dict[int, list[Item]] = {}
        self._types = dependencies_first(types, self._prerequisites)

    def _prerequisites(self, item: Item) -> list[Item]:
        found = self._needs[id(item)] = prerequisites(
            item, self._package.index, self._package.types_of(item)
        )
        return found

    def single(self) -> Plan:
        items = list(self._items)
        content = Content()
        self._sections.add_types(content, of_kinds(items, TAGGED), self._types)
        self._sections.add_values(content, items)
        main = self._file("", content=content, runtime=True)
        return self._plan([main], self._context.skipped)

    def for_modules(self) -> Draft[_ModuleSummary]:
        context, stems = self._context, _file_stems(self._api.modules)
        by_module: dict[str, list[Item]] = {module: [] for module in stems}
        for item in self._items:
            by_module[item.module].append(item)
        parts = Parts(self._types, self._needs, self._package)

        def stem(part: Part) -> str:
            return f"{stems[part.module]}-types{part.layer or ''}"

        def build(module: str) -> tuple[list[File], _ModuleSummary]:
            files, items, context.skipped = [], by_module[module], []
            for part in parts.of_module(module):
                includes = ["runtime", *sorted(map(stem, part.needs))]
                content = Content()
                self._sections.add_types(content, parts.pointed_at(part), part.items)
                files.append(self._file(f"detail/{stem(part)}", includes, content))
            needed = ["runtime", *sorted(map(stem, parts.completing(items)))]
            includes = [f"detail/{name}" for name in needed]
            content = Content()
            self._sections.add_values(content, items)
            files.append(self._file(stems[module], includes, content))
            return files, _ModuleSummary(
                context.types.vectors, context.types.has_atomics, context.skipped
            )

        def finish(summaries: list[_ModuleSummary]) -> Plan:
            for each in summaries:
                context.types.vectors |= each.vectors
                context.types.has_atomics |= each.has_atomics
            files = [
                self._file("", [f"{self._api.name}/{name}" for name in stems.values()]),
                self._file("detail/runtime", runtime=True),
            ]
            return self._plan(files, [s for each in summaries for s in each.skipped])

        batches = [Batch(len(by_module[m]), partial(build, m)) for m in stems]
        return Draft(batches, finish)

    def _plan(self, files: list[File], skipped: list[Skipped]) -> Plan:
        path = f"src/{self._api.name}_{shim_name(self._package)}"
        shim = shim_file(self._package, path)
        return Plan([*files, shim] if shim else files, list(dict.fromkeys(skipped)))

    def _file(
        self,
        stem: str,
        includes: Sequence[str] = (),
        content: Content | None = None,
        runtime: bool = False,
    ) -> File:
        """One header. `stem` is its path in the API's folder, and is empty for the main header."""
        api = self._api
        path = f"{api.name}/{stem}" if stem else api.name
        about = f"{api.name} {api.version}".strip(), api.doc, api.origin
        context = {
            "guard": "BINDSMITH_H_" + re.sub(r"[^a-zA-Z0-9]", _in_guard, path),
            "doc": "" if stem else paragraphs(*about),
            "includes": [f"{name}.h" for name in includes],
            "foreign": self._foreign_headers() if runtime else [],
            "addons": [] if stem else self._addon_headers,
            "runtime": self._runtime() if runtime else [],
            "targets": runtime and targets_view(api.name, guard_of(self._package)),
            "exporter": api.name,
            "vectors": self._context.types.vectors if runtime else {},
            "method_convention": self._sections.method_convention,
            "microsoft_methods": int(api.com == "microsoft"),
            "content": content or Content(),
        }
        return File(f"include/{path}.h", "c/header.h.j2", context)

    def _foreign_headers(self) -> list[str]:
        homes = {item.package for item in self._package.foreign_items}
        return [f"{home.replace('.', '/', 1)}.h" for home in sorted(homes)]

    def _runtime(self) -> list[str]:
        pieces = {
            "c/targets.h.j2": True,
            "c/conventions.h.j2": True,
            "c/runtime/base.h": True,
            "c/exports.h.j2": not self._api.origin
            and bool(
                self._package.of_kind(Function) or self._package.of_kind(Variable)
            ),
            "c/runtime/atomic.h": self._context.types.has_atomics,
            "c/runtime/guid.h": GUID in self._package.primitives,
            "c/runtime/hresult.h": HRESULT in self._package.primitives,
            "c/unknown.h.j2": needs_unknown(self._package),
            "c/runtime/implement.h": self._package.has_interfaces
            and not self._package.raw,
        }
        return [piece for piece, wanted in pieces.items() if wanted]


def _file_stems(modules: list[str]) -> dict[str, str]:
    """A plain file name for each module. No two differ only in case."""
    taken = Scope()
    stems = {}
    for module in modules:
        stem = file_name(re.sub(r"[^\w.]|^\.", "_", module, flags=re.ASCII)) or "root"
        stems[module] = stem + taken.claim(stem.lower())[len(stem) :]
    return stems


def _in_guard(match: re.Match[str]) -> str:
    """Spell a path's punctuation in an include guard, so that no two paths share a guard."""
    return f"_{'_./-'.index(match[0])}"
