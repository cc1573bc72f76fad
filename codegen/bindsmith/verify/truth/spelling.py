"""How the truth spells each fact in C, and the values that no header defines."""

import math
import re
import uuid

from bindsmith.model.builtins import IUNKNOWN
from bindsmith.model.items import Constant, Interface, Record, Value
from bindsmith.model.types import GUID, Array, Pointer, Type, Vector
from bindsmith.verify.facts import Fact
from bindsmith.verify.subject import Subject
from bindsmith.verify.truth.types import TrueTypes

_PREFIXES = {1: "", 2: "u", 4: "U"}


class TrueSpelling:
    def __init__(self, subject: Subject, types: TrueTypes) -> None:
        self._subject, self._types = subject, types

    def type(self, fact: Fact) -> str:
        if fact.form != "image":
            return self._types.of_item(fact.item)
        if fact.item.c_spelling:
            return f"__typeof__({self.value(fact)})"
        return self._types.spell(fact.type)

    def member(self, fact: Fact) -> str:
        assert isinstance(fact.item, Record)
        return self._types.member(fact.item, fact.path)

    def value(self, fact: Fact) -> str:
        item = fact.item
        if fact.enumerator:
            member = fact.enumerator
            return member.c_spelling or self.literal(fact.type, member.value)
        if isinstance(item, Interface):
            if item.c_spelling:
                return f"IID_{item.c_spelling.split()[-1]}"
            return self.literal(GUID, item.iid)
        assert isinstance(item, Constant)
        return self.constant(item)

    def constant(self, constant: Constant) -> str:
        return constant.c_spelling or self.literal(constant.type, constant.value)

    def slot(self, fact: Fact) -> list[str]:
        interface = fact.item
        assert isinstance(interface, Interface)
        owner, method = self._subject.index.vtable(interface)[fact.position]
        name = method.name if owner is IUNKNOWN else method.c_spelling
        if not (interface.c_spelling and name):
            return [str(fact.position)]
        table = f"__typeof__(*(({interface.c_spelling} *)0)->lpVtbl)"
        in_c = f"__builtin_offsetof({table}, {name}) / sizeof(void *)"
        return [in_c, method_spellings(interface, name)[1]]

    def preamble(self, fact: Fact) -> str:
        """Undefine any macro that has the name of the fact's member, tag or enumerator."""
        nodes = (*fact.path[-1:], fact.enumerator or fact.item)
        if isinstance(fact.item, Constant) or fact.form == "image":
            return ""
        names = [re.sub(r"^\w+ ", "", node.c_spelling) for node in nodes]
        # An overlay may have made the enumerator from a macro, which must then stay
        # defined.
        names = names[:-1] if fact.enumerator else names
        return "".join(f"#undef {name}\n" for name in names if name.isidentifier())

    def literal(self, type_: Type, value: Value) -> str:
        subject = self._subject
        behind = subject.index.underlying(type_)
        if isinstance(value, tuple):
            if isinstance(behind, Array | Vector):
                parts = [self.literal(behind.element, part) for part in value]
                return f"{{{', '.join(parts)}}}"
            record = subject.record_behind(behind)
            assert record
            pairs = zip(record.fields, value, strict=False)
            named = [(f, v) for f, v in pairs if f.bits is None or not f.anonymous]
            return f"{{{', '.join(self.literal(f.type, v) for f, v in named)}}}"
        if behind == GUID:
            a, b, c, *_ = (parsed := uuid.UUID(str(value))).fields
            return f"{{{a}u, {b}, {c}, {{{', '.join(map(str, parsed.bytes[8:]))}}}}}"
        if isinstance(value, str | bytes):
            units = subject.units(type_, value)
            if isinstance(behind, Array):
                return self.literal(type_, tuple(units))
            prefix = _PREFIXES[subject.size(subject.character(type_))]
            return prefix + '"' + "".join(f"\\x{unit:x}" for unit in units) + '"'
        is_address = isinstance(behind, Pointer) or subject.is_callback(behind)
        through = "(__INTPTR_TYPE__)" if is_address else ""
        return f"(({self._types.spell(type_)}){through}{_number(value)})"


def method_spellings(interface: Interface, name: str) -> list[str]:
    """Two expressions for a pointer to a method: for C's form of an interface, and for C++'s."""
    own = interface.c_spelling
    return [f"(({own} *)0)->lpVtbl->{name}", f"&{own.split()[-1]}::{name}"]


def _number(value: int | float) -> str:
    if isinstance(value, float):
        sign = "-" if math.copysign(1, value) < 0 else ""
        if not math.isfinite(value):
            return sign + (
                '__builtin_nan("")' if math.isnan(value) else "__builtin_inf()"
            )
        return value.hex()
    if -(1 << 63) <= value < 0:
        return f"(long long){value % (1 << 64)}ull"
    high, low = divmod(value % (1 << 128), 1 << 64)
    return f"((unsigned __int128){high}ull << 64 | {low}ull)" if high else f"{low}ull"
