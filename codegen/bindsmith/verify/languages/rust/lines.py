"""A line of Rust for each fact and each call. The templates define what they use."""

from bindsmith.backends.rust.crate import Crate, Unit
from bindsmith.backends.rust.enums import enumerator_names
from bindsmith.backends.rust.interfaces import slot_names
from bindsmith.backends.rust.newtypes import newtypes
from bindsmith.backends.rust.records import accessor_names, field_names
from bindsmith.model.items import Callback, Constant, Enum, Interface, Item, Record
from bindsmith.model.types import BOOL, Pointer, Type
from bindsmith.passes.calls import returns_struct
from bindsmith.passes.storage import Member
from bindsmith.verify.calls import Call
from bindsmith.verify.facts import Fact
from bindsmith.verify.languages import once_per_item
from bindsmith.verify.subject import Subject

#: A line that starts so is a whole item. Any other is an element of an array.
STATIC = "#[no_mangle] static"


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
        if fact.form == "type":
            own, inside = self._type(item), ".0" if isinstance(item, Enum) else ""
            kind = self._kind(fact, f"&filled::<{own}>(0){inside}")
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
            return f"show(&{self._value(item)}{'()' if item.value else ''})"
        if not call.routine:
            place = f"&raw const {self._value(item, 'raw::')}"
            return f"show(first({place}))" if call.is_unsized else f"show({place})"
        fixed = len(call.routine.params)
        arguments = [
            f"make({at})" if at < fixed else f"make::<{sample.type}>({at})"
            for at, sample in enumerate(call.arguments)
        ]
        if isinstance(item, Interface):
            return self._method(call, item, arguments)
        if isinstance(item, Callback):
            function = f"make::<{self._type(item)}>(SUBJECT).unwrap()"
        else:
            function = self._value(item, "raw::")
        return _shown(call, function, arguments)

    def _method(self, call: Call, interface: Interface, arguments: list[str]) -> str:
        assert call.method
        this = f"ManuallyDrop::new({self._type(interface)}::from_raw(make(SUBJECT)))"
        function = f"(this.vtable().{self._slot(interface, call.slot)})"
        is_microsoft = self._subject.package.api.com == "microsoft"
        if is_microsoft and returns_struct(call.method, self._subject.index):
            passed = ", ".join(["this.as_raw()", "room.as_mut_ptr()", *arguments])
            steps = f"let mut room = MaybeUninit::uninit(); show({function}({passed}))"
        else:
            steps = _shown(call, function, ["this.as_raw()", *arguments])
        return f"let this = {this}; {steps}"

    def _type(self, item: Item) -> str:
        spelled = self._unit.spell.item(item)
        return spelled if item.package else _outside(spelled)

    def _value(self, item: Item, under: str = "") -> str:
        home, names = self._crate.modules.home(item), self._crate.names
        return _outside(names.prefixes[home] + under + names.of[home].values[item.name])

    def _constant(self, fact: Fact) -> str:
        item = fact.item
        if isinstance(item, Interface):
            return f"{self._type(item)}::IID"
        if not isinstance(item, Enum):
            return self._value(item)
        home, names = self._crate.modules.home(item), self._crate.names
        at_root = names.of[home].enumerators.get(item.name, {})
        if root := at_root.get(item.members[fact.position].name):
            return _outside(names.prefixes[home] + root)
        return f"{self._type(item)}::{self._enumerators(item)[fact.position]}"

    def _unwrap(self, type_: Type) -> str:
        return ".0" * len(newtypes(self._unit, type_, self._subject.target))

    def _kind(self, fact: Fact, pointer: str) -> str:
        return f"kind({pointer})" if self._subject.kind(fact.type) else "b'-'"

    def _member(self, number: int, fact: Fact, record: Record) -> str:
        outer, field = self._type(record), fact.path[-1]
        owners = self._subject.owners(record, fact.path)
        steps = [
            self._fields(o).get(id(f), "")
            for o, f in zip(owners, fact.path, strict=True)
        ]
        if fact.form == "member":
            path = ".".join(steps)
            place = f"&raw const (*room.as_ptr()).{path}"
            seen = f"offset_of!({outer}, {path}), {place}, {self._kind(fact, place)}"
            return f"{{ let room = any::<{outer}>(); member({number}, {seen}) }},"
        getter, setter = self._accessors(owners[-1])[id(field)]
        start = f"offset_of!({outer}, {'.'.join(steps[:-1])})" if steps[1:] else "0"
        own, read = (
            self._type(owners[-1]),
            f"{getter}(){self._unwrap(field.type)} as i128",
        )
        size = f"{{ size_of::<{own}>() }}"
        full = 1 if self._subject.index.underlying(field.type) == BOOL else 255
        return (
            f"{STATIC} F{number}: Bits<{size}> = unsafe {{ "
            f"let [mut ones, mut zeros] = Room::<{own}, {size}>::both(); "
            f"ones.record.{setter}(filled({full})); zeros.record.{setter}(filled(0)); "
            f"bits({number}, {start}, ones.bytes, ones.record.{read}, "
            f"zeros.bytes, zeros.record.{read}) }};"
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
        """The way to a method from the vtable of an interface that has or inherits it."""
        lineage = self._subject.index.lineage(interface)
        while slot >= len(lineage[0].methods):
            slot -= len(lineage.pop(0).methods)
        bases = [self._slots(heir)[0] for heir in reversed(lineage[1:])]
        return ".".join([*bases, self._slots(lineage[0])[1][slot]])


def _outside(path: str) -> str:
    """A path within the crate, as another crate writes it."""
    return f"bindings::{path.removeprefix('crate::')}"


def _shown(call: Call, function: str, arguments: list[str]) -> str:
    made = f"{function}({', '.join(arguments)})"
    return f"show(&{made})" if call.result else made
