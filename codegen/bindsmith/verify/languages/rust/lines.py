"""Writing a line of Rust for each fact and each call. The templates define the helpers."""

from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.interfaces import slot_names
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.records import accessor_names, field_names
from bindsmith.model.items import (
    Callback,
    Constant,
    Enum,
    Function,
    Interface,
    Item,
    Record,
    TypeItem,
    Variable,
)
from bindsmith.model.types import BOOL, MAX_TYPE_DEPTH, Array, Pointer, Type, element_of
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.conventions import has_result_pointers
from bindsmith.passes.storage import Member
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import once_per_item
from bindsmith.verify.subject import Subject

#: A line that starts with one of these is an item. Any other is an element of an array.
STATIC, USE = "#[no_mangle] static", "use"
_PRIMITIVES = {
    **{f"{sign}{bits}": f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)},
    **{name: name for name in ("isize", "usize", "f32", "f64", "bool")},
    **{name: f"core::ffi::c_{name}" for name in ("char", "long", "ulong", "void")},
}


class Lines:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._crate = Crate(subject.package)
        self._unit = Unit(self._crate, "")
        self._enumerators = once_per_item(enumerator_names)
        self._accessors = once_per_item(accessor_names)
        self._slots = once_per_item(slot_names)
        self._fields = once_per_item(self._field_names)

    def fact(self, number: int, fact: Fact) -> str:
        item = fact.item
        if fact.form == "name":
            path = (
                self.type_path(item)
                if isinstance(item, TypeItem)
                else self.value_path(item)
            )
            return f"{USE} {path} as _;"
        if fact.form == "type":
            own, inside = self.type_path(item), ".0" if isinstance(item, Enum) else ""
            kind = self._kind(fact, f"&raw const (*any::<{own}>().as_ptr()){inside}")
            return f"layout::<{own}>({number}, {kind}),"
        if isinstance(item, Record):
            return self._member(number, fact, item)
        if isinstance(item, Interface) and fact.form == "slot":
            vtable = _outside(self._unit.spell.vtable(item))
            path = self._slot(item, fact.position)
            return f"slot({number}, offset_of!({vtable}, {path})),"
        value = self._constant(fact)
        scalar = value + self._unwrap(fact.type)
        if fact.form == "integer":
            if isinstance(self._subject.index.underlying(fact.type), Pointer):
                scalar = f"transmute::<_, isize>({scalar})"
            return f"integer({number}, {scalar} as i128, {scalar}),"
        if fact.form == "real":
            return (
                f"{STATIC} F{number}: Real = real({number}, {scalar} as f64, {scalar});"
            )
        held = value if fact.form == "text" else f"&{value}"
        type_ = f"Image<{{ size_of_val({held}) }}>"
        return f"{STATIC} F{number}: {type_} = image({number}, {held});"

    def call(self, call: Call) -> str:
        item = call.item
        if isinstance(item, Constant):
            return f"show(&{self.value_path(item)}{'()' if item.value else ''})"
        if not call.routine:
            place = f"&raw const {self.value_path(item, 'raw::')}"
            assert call.result
            assert isinstance(item, Variable)
            is_cell = self._subject.index.qualifiers(item.type, item.qualifiers)
            show = f"show::<{'_' if is_cell else self._expected(call.result.type)}>"
            return f"{show}(first({place}))" if call.is_unsized else f"{show}({place})"
        fixed = call.arguments[: len(call.routine.params)]
        types = [self._expected(sample.type) for sample in fixed]
        types += [str(sample.type) for sample in call.arguments[len(types) :]]
        arguments = [f"make::<{type_}>({at})" for at, type_ in enumerate(types)]
        if isinstance(item, Interface):
            return self._method(call, item, arguments)
        if isinstance(item, Callback):
            function = f"make::<{self.type_path(item)}>(SUBJECT).unwrap()"
        else:
            function = self.value_path(item, "raw::")
        return self._shown(call, function, arguments)

    def _method(self, call: Call, interface: Interface, arguments: list[str]) -> str:
        assert call.method
        this = (
            f"ManuallyDrop::new({self.type_path(interface)}::from_raw(make(SUBJECT)))"
        )
        function = f"(this.vtable().{self._slot(interface, call.slot)})"
        com, target = self._subject.package.api.com, self._subject.target
        if has_result_pointers(com, target) and returns_struct(
            call.method, self._subject.index
        ):
            passed = ", ".join(["this.as_raw()", "room.as_mut_ptr()", *arguments])
            steps = f"let mut room = MaybeUninit::uninit(); show({function}({passed}))"
        else:
            steps = self._shown(call, function, ["this.as_raw()", *arguments])
        return f"let this = {this}; {steps}"

    def _shown(self, call: Call, function: str, arguments: list[str]) -> str:
        made = f"{function}({', '.join(arguments)})"
        if not call.result:
            return made
        return f"show::<{self._expected(call.result.type)}>(&{made})"

    def _expected(self, type_: Type) -> str:
        """The Rust type to require of a pointer or a callback.

        Other values are measured, and get `_`.
        """
        is_address = self._subject.is_address(element_of(type_))
        return self._spelled(type_) if is_address else "_"

    def _spelled(self, type_: Type, depth: int = 0) -> str:
        """Spell a type as the manual says, independently of the back end except for its names."""
        index = self._subject.index
        type_ = index.unalias(type_)
        if depth > MAX_TYPE_DEPTH:
            return "_"
        if isinstance(type_, Pointer):
            if isinstance(index.item_behind(type_.target), Interface):
                return "*mut _"
            is_cell = index.qualifiers(type_.target, type_.qualifiers)
            target = "_" if is_cell else self._spelled(type_.target, depth + 1)
            return f"*{'const' if type_.const else 'mut'} {target}"
        if isinstance(type_, Array):
            return f"[{self._spelled(type_.element, depth + 1)}; {type_.length or 0}]"
        if item := index.item_behind(type_):
            return self.type_path(item)
        return _PRIMITIVES.get(str(type_), "_")

    def type_path(self, item: Item) -> str:
        spelled = self._unit.spell.item(item)
        return spelled if item.package else _outside(spelled)

    def value_path(self, item: Item, under: str = "") -> str:
        home, names = self._crate.modules.home(item), self._crate.names
        return _outside(names.prefixes[home] + under + names.of[home].values[item.name])

    def method_name(self, interface: Interface, slot: int) -> str:
        return self._slot(interface, slot).rpartition(".")[2]

    def can_free(self, function: Function) -> bool:
        return self._crate.abi.can_call(function)

    def _constant(self, fact: Fact) -> str:
        item = fact.item
        if isinstance(item, Interface):
            return f"{self.type_path(item)}::IID"
        if not isinstance(item, Enum):
            return self.value_path(item)
        home, names = self._crate.modules.home(item), self._crate.names
        at_root = names.of[home].enumerators.get(item.name, {})
        if root := at_root.get(item.members[fact.position].name):
            return _outside(names.prefixes[home] + root)
        return f"{self.type_path(item)}::{self._enumerators(item)[fact.position]}"

    def _unwrap(self, type_: Type) -> str:
        return ".0" * len(newtypes(self._unit, type_, self._subject.target))

    def _kind(self, fact: Fact, pointer: str) -> str:
        if not self._subject.kind(fact.type):
            return "b'-'"
        own = fact.path[-1].qualifiers if fact.path else ()
        if qualifiers := self._subject.index.qualifiers(fact.type, own):
            read = "load(SeqCst)" if "atomic" in qualifiers else "read()"
            return f"kind_in({pointer}, |cell| cell.{read})"
        return f"kind({pointer})"

    def _member(self, number: int, fact: Fact, record: Record) -> str:
        field = fact.path[-1]
        owners = self._subject.owners(record, fact.path)
        steps = [
            self._fields(o).get(id(f), "")
            for o, f in zip(owners, fact.path, strict=True)
        ]
        # The offsets are summed, because `offset_of!` cannot pass through a union's
        # `ManuallyDrop`.
        offsets = [
            f"offset_of!({self.type_path(owner)}, {step})"
            for owner, step in zip(owners, steps, strict=True)
        ]
        if fact.form == "member":
            place = f"&raw const (*room.as_ptr()).{steps[-1]}"
            seen = f"{' + '.join(offsets)}, {place}, {self._kind(fact, place)}"
            is_cell = self._subject.index.qualifiers(field.type, field.qualifiers)
            expected = "_" if is_cell else self._expected(field.type)
            room = f"any::<{self.type_path(owners[-1])}>()"
            return f"{{ let room = {room}; member::<{expected}>({number}, {seen}) }},"
        getter, setter = self._accessors(owners[-1])[id(field)]
        start = " + ".join(offsets[:-1]) or "0"
        own, read = (
            self.type_path(owners[-1]),
            f"{getter}(){self._unwrap(field.type)} as i128",
        )
        size = f"{{ size_of::<{own}>() }}"
        full = 1 if self._subject.index.underlying(field.type) == BOOL else 255
        return (
            f"{STATIC} F{number}: Bits<{size}> = unsafe {{ "
            f"let [mut ones, mut zeros] = Room::<{own}, {size}>::both(); "
            f"ones.record().{setter}(filled({full})); zeros.record().{setter}(filled(0)); "
            f"bits({number}, {start}, ones.bytes, ones.record().{read}, "
            f"zeros.bytes, zeros.record().{read}) }};"
        )

    def _field_names(self, record: Record) -> dict[int, str]:
        shape = self._crate.shapes.on(record, self._subject.target)
        return {
            id(part.field): f"{name}.0" if part.field.name in shape.unaligned else name
            for part, name in zip(
                shape.parts, field_names(record, shape)[1], strict=True
            )
            if isinstance(part, Member)
        }

    def _slot(self, interface: Interface, slot: int) -> str:
        """The field path from an interface's vtable to a method, which may be inherited."""
        lineage = self._subject.index.lineage(interface)
        while slot >= len(lineage[0].methods):
            slot -= len(lineage.pop(0).methods)
        bases = [self._slots(heir)[0] for heir in reversed(lineage[1:])]
        return ".".join([*bases, self._slots(lineage[0])[1][slot]])


def _outside(path: str) -> str:
    """Turn a path inside the crate into the path that another crate writes."""
    return f"bindings::{path.removeprefix('crate::')}"
