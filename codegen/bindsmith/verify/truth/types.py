"""The C name of every type, and declarations for the records that no header has."""

from collections.abc import Iterator

from bindsmith.model.items import Alias, Enum, Field, Handle, Item, Record, Variable
from bindsmith.model.types import Array, Named, Pointer, Type, Vector, element_of
from bindsmith.passes.order import dependencies_first
from bindsmith.verify.facts import is_holder
from bindsmith.verify.subject import Subject

_PRIMITIVES = {
    **{f"i{bits}": f"__INT{bits}_TYPE__" for bits in (8, 16, 32, 64)},
    **{f"u{bits}": f"__UINT{bits}_TYPE__" for bits in (8, 16, 32, 64)},
    **{name: name for name in ("void", "char", "long")},
    **{name: f"bindsmith_true_{name}" for name in ("i128", "u128", "bool", "guid")},
    **{name: f"__{name.upper()}_TYPE__" for name in ("wchar", "char16", "char32")},
    "isize": "__INTPTR_TYPE__",
    "usize": "__SIZE_TYPE__",
    "ulong": "unsigned long",
    "f32": "float",
    "f64": "double",
    "longdouble": "long double",
    "complex_f32": "float _Complex",
    "complex_f64": "double _Complex",
    "hresult": "__INT32_TYPE__",
    "va_list": "__builtin_va_list",
}


class TrueTypes:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._index = subject, subject.index
        #: By the identity of each item, how the header names it.
        self.in_header = {id(i): i.c_spelling for i in subject.known if i.c_spelling}
        self._spell_unnamed_types()
        records = [item for item in subject.known if isinstance(item, Record)]
        self._declared = [
            record
            for record in dependencies_first(records, self._held)
            if id(record) not in self.in_header
        ]
        self._own = {
            id(record): f"{_keyword(record)} bindsmith_true_{number}"
            for number, record in enumerate(self._declared)
        }

    def of_item(self, item: Item) -> str:
        return self.spell(Named(item.name, item.module))

    def spell(self, type_: Type) -> str:
        """Spell a type as a C specifier, so that a name after it declares a variable."""
        while isinstance(type_, Named):
            item = self._index.get(type_)
            if isinstance(item, Record):
                return self.in_header.get(id(item)) or self._own[id(item)]
            if not isinstance(item, Alias | Handle | Enum):
                return "__typeof__(void *)"
            if id(item) in self.in_header and not self._subject.is_callback(type_):
                return self.in_header[id(item)]
            type_ = item.type
        if isinstance(type_, Pointer):
            return "__typeof__(void *)"
        if isinstance(type_, Array):
            return f"__typeof__({self.spell(type_.element)}[{type_.length or 0}])"
        if isinstance(type_, Vector):
            lane = self.spell(type_.element)
            size = f"{type_.length} * sizeof({lane})"
            return f"__typeof__({lane} __attribute__((__vector_size__({size}))))"
        return _PRIMITIVES[type_.name]

    def member(self, record: Record, path: tuple[Field, ...]) -> str:
        """Spell the path to a member, as it follows the dot in C."""
        steps = []
        for owner, field in zip(self._subject.owners(record, path), path, strict=True):
            if id(owner) not in self.in_header:
                steps.append(f"bindsmith_{field.name}")
            elif not field.anonymous:
                steps.append(field.c_spelling or field.name)
        return ".".join(steps)

    def declarations(self) -> Iterator[str]:
        for record in self._declared:
            members = " ".join(
                self._field(record, i) for i in range(len(record.fields))
            )
            keyword, name = self._own[id(record)].split()
            yield f"#pragma pack({record.pack or ''})"
            yield f"{keyword}{_attributes(record)} {name} {{ {members} }};"

    def _field(self, record: Record, position: int) -> str:
        field = record.fields[position]
        name, type_ = f"bindsmith_{field.name}", field.type
        if field.bits is not None:
            name = f"{'' if field.anonymous else name} : {field.bits}"
        elif isinstance(array := self._index.unalias(type_), Array):
            follows = any(not f.anonymous for f in record.fields[:position])
            is_last = position == len(record.fields) - 1 and not record.union
            if array.length is None and follows and is_last:
                name, type_ = f"{name}[]", array.element
        # An atomic may have a larger alignment than its plain type.
        if "atomic" in self._index.qualifiers(field.type, field.qualifiers):
            while isinstance(array := self._index.unalias(type_), Array):
                name, type_ = f"{name}[{array.length or 0}]", array.element
            name = f"_Atomic {name}"
        return f"{self.spell(type_)} {name}{_attributes(field)};"

    def _held(self, record: Record) -> Iterator[Record]:
        for field in record.fields:
            type_ = self._index.unalias(field.type)
            while isinstance(type_, Array):
                type_ = self._index.unalias(element_of(type_))
            if inner := self._subject.record_behind(type_):
                yield inner

    def _spell_unnamed_types(self) -> None:
        """Give each of the header's unnamed types a spelling, as the `__typeof__` of
        something that uses it.
        """
        pending: list[Item] = [i for i in self._subject.known if i.c_spelling]
        while pending:
            item = pending.pop()
            spelled = self.in_header[id(item)]
            uses: list[tuple[str, Type]] = []
            if isinstance(item, Variable):
                uses = [(spelled, item.type)]
            elif isinstance(item, Alias | Handle):
                uses = [(f"(*({spelled} *)0)", item.type)]
            for field in item.fields if isinstance(item, Record) else ():
                if is_holder(field):
                    # The members of an anonymous record are reached through the outer
                    # record.
                    uses.append((f"(*({spelled} *)0)", field.type))
                elif field.c_spelling and field.bits is None:
                    uses.append((f"(({spelled} *)0)->{field.c_spelling}", field.type))
            for expression, type_ in uses:
                while isinstance(type_, Pointer | Array):
                    expression += "[0]"
                    type_ = (
                        type_.target if isinstance(type_, Pointer) else type_.element
                    )
                inner = self._index.get(type_) if isinstance(type_, Named) else None
                if inner and id(inner) not in self.in_header and _is_unnamed(inner):
                    self.in_header[id(inner)] = f"__typeof__({expression})"
                    pending.append(inner)


def _is_unnamed(item: Item) -> bool:
    """Whether a type with no C spelling is the header's own, and not an overlay's replacement."""
    return not isinstance(item, Alias | Handle | Enum)


def _keyword(record: Record) -> str:
    return "union" if record.union else "struct"


def _attributes(node: Record | Field) -> str:
    packed = " __attribute__((__packed__))" if node.packed else ""
    aligned = f" __attribute__((__aligned__({node.align})))" if node.align else ""
    return packed + aligned
