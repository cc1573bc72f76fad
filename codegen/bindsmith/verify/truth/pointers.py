"""Comparing the targets of pointers, and the signatures of callbacks, with the header.

A call cannot reveal either, because all pointers are passed in the same way. So this
asks libclang for the header's types, and compares the description's with them.
"""

from collections.abc import Iterator

from bindsmith.model.items import (
    Alias,
    Callback,
    Declarator,
    Function,
    Handle,
    Interface,
    Item,
    Method,
    Opaque,
    Record,
    Variable,
)
from bindsmith.model.types import (
    Type,
    element_of,
)
from bindsmith.readers.c_header.clang_enums import Decl
from bindsmith.readers.c_header.cursors import name_of
from bindsmith.readers.c_header.libclang import CType, clang
from bindsmith.readers.c_header.unit import Unit
from bindsmith.verify.report import ResultCollector
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.comparison import Comparison, identity_of
from bindsmith.verify.truth.headers import Headers
from bindsmith.verify.truth.spelling import method_spellings
from bindsmith.verify.truth.types import TrueTypes

_PREFIX = "bindsmith_type_"


def check_pointers(
    subject: Subject, headers: Headers, collector: ResultCollector
) -> None:
    """Records one result for each pointer that the header declares."""
    types = TrueTypes(subject)
    declarations = list(_declarations(subject, types))
    tagged = [i for i in subject.known if isinstance(i, Record | Opaque | Interface)]
    asked = [expressions for _, _, expressions in declarations]
    asked += [[types.in_header.get(id(item), "")] for item in tagged]
    members = {
        field.c_spelling
        for item in tagged
        if isinstance(item, Record)
        for field in item.fields
    }
    # Undefine macros that have a member's name. Keep those with a function's name,
    # which may rename it.
    members -= {"", *(item.c_spelling for item in subject.items)}
    source = headers.includes + "".join(f"#undef {name}\n" for name in members)
    source += "".join(
        f"typedef __typeof__({expression}) {_PREFIX}{number}_{at};\n"
        for number, expressions in enumerate(asked)
        for at, expression in enumerate(expressions)
        if expression
    )
    with Unit(source, headers.arguments) as unit:
        found = _answers(unit, source)
        tags = {
            id(item): identity_of(found[number])
            for number, item in enumerate(tagged, len(declarations))
            if number in found
        }
        comparison = Comparison(subject, tags)
        for number, (name, node, _) in enumerate(declarations):
            if number in found:
                for place, faults in comparison.of(name, node, found[number]):
                    collector.record(place, "pointers", faults)
            else:
                reason = "clang finds no single declaration of that name"
                collector.mark_unchecked(name, "pointers", reason)


def _declarations(
    subject: Subject, types: TrueTypes
) -> Iterator[tuple[str, Item | Declarator, list[str]]]:
    """Yield each declaration that has a pointer or a record, with candidate C
    expressions for it.
    """
    for item in subject.items:
        if not (spelled := types.in_header.get(id(item))):
            continue
        if isinstance(item, Function) and item.body is not None:
            continue
        if isinstance(item, Function | Callback):
            if _has_compared_types(subject, item):
                yield item.name, item, [spelled]
        elif isinstance(item, Variable | Alias | Handle):
            if _is_compared(subject, item.type):
                yield item.name, item, [spelled]
        elif isinstance(item, Interface):
            for method in item.methods:
                if method.c_spelling and _has_compared_types(subject, method):
                    spellings = method_spellings(item, method.c_spelling)
                    yield f"{item.name}.{method.name}", method, spellings
        elif isinstance(item, Record):
            for field in item.fields:
                if field.c_spelling and _is_compared(subject, field.type):
                    member = f"(({spelled} *)0)->{field.c_spelling}"
                    yield f"{item.name}.{field.name}", field, [member]


def _has_compared_types(
    subject: Subject, routine: Function | Callback | Method
) -> bool:
    types = (routine.returns, *(param.type for param in routine.params))
    return any(_is_compared(subject, type_) for type_ in types)


def _is_compared(subject: Subject, type_: Type) -> bool:
    element = element_of(type_)
    return subject.is_address(element) or bool(subject.record_behind(element))


def _answers(unit: Unit, source: str) -> dict[int, CType]:
    """By number, the type of each expression that compiles."""
    text = source.encode(errors="surrogateescape")
    refused = {
        text.rfind(b"\n", 0, offset)
        for file, offset, _ in unit.errors()
        if file is unit.main
    }
    return {
        int(name_of(cursor).split("_")[-2]): clang.getTypedefDeclUnderlyingType(cursor)
        for cursor in unit.top_level()
        if cursor.kind == Decl.TYPEDEF
        and name_of(cursor).startswith(_PREFIX)
        and text.rfind(b"\n", 0, unit.where(cursor)[1]) not in refused
    }
