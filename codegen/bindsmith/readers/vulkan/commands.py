"""Reads each <command> as a function, and decides how its wrapper passes each argument."""

from xml.etree.ElementTree import Element

from msgspec.structs import replace

from bindsmith.model.items import Direction, Function, Param
from bindsmith.model.sizes import parse_size
from bindsmith.model.types import VOID, Array, Named, Pointer, Type
from bindsmith.readers.vulkan.declarations import (
    Declaration,
    computed_extent,
    declaration_of,
    extent_of,
    is_optional,
)
from bindsmith.readers.vulkan.document import Fault, code_of, listed, name_of
from bindsmith.readers.vulkan.knowledge import (
    DEFERRED,
    DRAINING,
    FOREIGN_TYPES,
    INCOMPLETE,
    INNER_LENGTHS,
    LOADERS,
    MAPPINGS,
    OPERATION,
    SUCCESS,
    TOKENS,
    UNLOADING,
    UNMAPPING,
)
from bindsmith.readers.vulkan.registry import Registry
from bindsmith.readers.vulkan.types import Common, is_nullable
from bindsmith.readers.vulkan.values import Values


class Commands:
    def __init__(self, registry: Registry, values: Values) -> None:
        self._registry, self._values = registry, values

    def function(self, element: Element, common: Common) -> Function:
        command = self._registry.unaliased(element)
        if (proto := command.find("proto")) is None:
            raise Fault(command, f"`{name_of(command)}` has no <proto>")
        declared = [
            declaration_of(code_of(param), param, self._values)
            for param in command.findall("param")
        ]
        params = [self._param(each, declared) for each in declared]
        counts = {param.length or param.byte_length for param in params}
        params = [
            replace(p, direction="inout") if p.name in counts and p.direction else p
            for p in params
        ]
        success = listed(command, "successcodes")
        if DEFERRED in success:
            params = _deferred(params)
        if name_of(command) in MAPPINGS:
            size, memory = MAPPINGS[name_of(command)]
            mapped = parse_size(size, has_fields=True)
            params[-1] = replace(params[-1], mapped=mapped, mapped_from=memory)
        elif name_of(command) in UNMAPPING:
            params[-1] = replace(params[-1], unmaps=True)
        params = self._with_results(params)
        is_repeated = INCOMPLETE in success and name_of(command) not in DRAINING
        params = _asking_twice(params, is_repeated)
        # The wrapper retries on `VK_INCOMPLETE`, so `VK_SUCCESS` is the only success code left.
        is_settled = any(p.incomplete for p in params) and len(success) == 2
        loader = self._loader(command, params[0].type) if params else ""
        return Function(
            **common,
            loader=loader,
            unloads=bool(loader) and name_of(command) in UNLOADING,
            params=tuple(params),
            returns=declaration_of(code_of(proto), proto, self._values).type,
            convention="system",
            success=() if success == [SUCCESS] else tuple(success),
            status=True if is_settled else None,
        )

    def _with_results(self, params: list[Param]) -> list[Param]:
        """Makes a result of each array that gets one element for each of an input's.

        An array of structs with `pNext` stays a parameter, so that they can have chains.
        """
        counts = {p.length for p in params if type(p.length) is str and not p.direction}
        return [
            (
                replace(p, length=None, computed_length=p.length, as_result=True)
                if p.direction == "out"
                and p.length in counts
                and not (p.retained_by or p.retained or p.stride or p.optional)
                and not self._is_chained(p)
                else p
            )
            for p in params
        ]

    def _is_chained(self, param: Param) -> bool:
        assert type(param.type) is Pointer
        name = str(param.type.target)
        element = self._registry.definitions.get(name)
        return element is not None and self._has_chain(param.type.target, element)

    def _loader(self, command: Element, first: Type) -> str:
        """The loader of the first parameter's handle, or of its nearest ancestor with one."""
        if type(first) is not Named or name_of(command) in LOADERS.values():
            return ""
        definitions, name, seen = self._registry.definitions, first.name, set()
        while name in definitions and name not in seen and name not in LOADERS:
            seen.add(name)
            name = definitions[name].get("alias") or definitions[name].get("parent", "")
        return LOADERS[name] if LOADERS.get(name) in definitions else ""

    def _param(self, own: Declaration, siblings: list[Declaration]) -> Param:
        extent = extent_of(own, siblings, self._values)
        type_ = own.type
        if type(type_) is Array:
            extent = {"length": type_.length}
            type_ = Pointer(type_.element, own.const)
        elif extent == {"length": 1}:
            extent = {}
        elif extent.get("array"):
            extent = computed_extent(own, siblings) or extent
        elif not extent and type(type_) is Pointer and type_.target == VOID:
            extent = {} if own.name in TOKENS else {"unsized": True}
        return Param(
            name=own.name,
            type=type_,
            direction=self._direction(type_, own.element, has_several=bool(extent)),
            optional=is_optional(own.element) and is_nullable(own, self._registry),
            place=self._registry.documents.place(own.element),
            inner_length=INNER_LENGTHS.get(own.name),
            **extent,
        )

    def _direction(
        self, type_: Type, param: Element, has_several: bool
    ) -> Direction | None:
        if type(type_) is not Pointer:
            return None
        if has_several:
            return None if type_.const else "out"
        target = type_.target
        if target == VOID or FOREIGN_TYPES.get(str(target), "") is None:
            return None
        if type_.const:
            return "in"
        return "inout" if self._has_chain(target, param) else "out"

    def _has_chain(self, type_: Type, param: Element) -> bool:
        """Whether it is a struct with `pNext`, which the callee reads to see what to fill."""
        if type(type_) is not Named:
            return False
        struct = self._registry.unaliased(self._registry.definition(type_.name, param))
        return any(name_of(member) == "pNext" for member in struct.findall("member"))


def _deferred(params: list[Param]) -> list[Param]:
    keeper = next((p.name for p in params if p.type == Named(OPERATION)), "")
    return [
        (
            replace(p, retained_by=keeper, retained=not keeper)
            if type(p.type) is Pointer
            else p
        )
        for p in params
    ]


def _asking_twice(params: list[Param], may_be_incomplete: bool) -> list[Param]:
    """Set `ask_twice` on each buffer that may be null, to ask the callee only for its count."""
    written = {p.name for p in params if p.direction == "inout"}
    buffers = [
        p for p in params if p.optional and (p.length or p.byte_length) in written
    ]
    incomplete = (INCOMPLETE,) if may_be_incomplete else ()
    return [
        replace(p, ask_twice="", incomplete=incomplete) if p in buffers else p
        for p in params
    ]
