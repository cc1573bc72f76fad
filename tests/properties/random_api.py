"""Descriptions made by dice, of which the checker keeps whatever it accepts."""

import random
import uuid

from bindsmith.model.diagnostics import BindsmithError, Log, Place
from bindsmith.model.types import INTEGERS, PRIMITIVES
from bindsmith.passes.check import check
from bindsmith.readers.native.format import DOCUMENT
from bindsmith.readers.native.reader import api_of

_NAMES = """
self Self type fn match impl crate super async None True class def lambda print int
long new delete template data module where Result Option Some Ok Box Vec String Error
Interface Guid GUID HRESULT IID Release vtable cast as_raw from_raw raw result this value
len size_of core std ctypes sys Structure main linux errno NULL ON _ _x __x x_ a A clone
default Default name close T Ptr Word32 Show Eq IO list str bytes object property
"""
AWKWARD_NAMES = _NAMES.split()
AWKWARD_TEXTS = (
    "*/ /* ??/\n#error no",
    'a \\ b " c \'\'\' d """ e\\',
    "```\nfn main() { nope }\n```\n\n    indented();",
    "{{ x }} {% if %} {# -} {- #-} ${y}",
    "é ∑ 😀 \t \r \u2028 \u202e [link] <b> `tick http://a.b",
    ">>> 1/0",
    " ",
)
CONVENTIONS = ("c", "system", "microsoft", "sysv", "fastcall", "thiscall", "vectorcall")
WEIGHTS = {
    **dict.fromkeys(("enums", "flags", "aliases", "handles", "opaque", "unions"), 2),
    **dict.fromkeys(("callbacks", "variables"), 2),
    **dict.fromkeys(("constants", "structs", "interfaces", "functions"), 6),
}
TYPE_SECTIONS = WEIGHTS.keys() - {"constants", "functions", "variables"}


class _Nowhere:
    name, author = "random", "person"

    def locate(self, steps, on_key):
        return 0, 0

    def line(self, number):
        return ""


def accepted(document):
    log, place = Log(), Place(_Nowhere())
    try:
        check(api_of(DOCUMENT.read(document, place, log), place), log)
    except BindsmithError:
        return False
    return not log.errors


def random_api(seed, count):
    dice = _Dice(seed)
    document = {"format": 1, "api": "dice", "doc": dice.choice(AWKWARD_TEXTS)}
    document |= dice.some(0.5, library="dice", version="1.2", license="MIT")
    document["com"] = dice.choice(("target", "microsoft", "platform"))
    homes = [document]
    if seed % 3 == 2:
        document["modules"] = {"One": {}, "One.type": {}, "Two": {}}
        homes = list(document["modules"].values())
    while count:
        section = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        items, name = dice.choice(homes).setdefault(section, {}), dice.name()
        if name in items:
            continue
        items[name] = dice.item(section)
        if dice.random() < (0.3 if seed % 2 and section in TYPE_SECTIONS else 0.06):
            items[name] = [
                dice.item(section) | {"targets": t} for t in ("linux", "windows")
            ]
        if accepted(document):
            dice.known.setdefault(section, []).append(name)
            count -= 1
        else:
            del items[name]
    return document


class _Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.known = {}

    def some(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.random() < chance}

    def name(self):
        if self.random() < 0.35:
            return self.choice(AWKWARD_NAMES)
        return self.choice(("Item", "item_", "ITEM_")) + str(self.randrange(400))

    def one_of(self, *sections):
        names = [name for s in sorted(sections) for name in self.known.get(s, ())]
        return self.choice(names or ["u32"])

    def type(self):
        roll = self.random()
        if roll < 0.45:
            base = self.one_of(*TYPE_SECTIONS)
        elif roll < 0.8:
            base = self.choice(("u8", "i32", "u32", "f32", "char", "void", "usize"))
        else:
            base = self.choice((*PRIMITIVES, "IUnknown", "vector<f32, 4>"))
        form = self.choice(("{}",) * 6 + ("{}*", "const {}*") * 2 + ("{}**", "{}[3]"))
        if self.random() < 0.05:
            form = self.choice(("{}[]", "{}[2][40]", "{}[2]*", "{}[0]", "{}* const*"))
        return form.format(base)

    def notes(self):
        text = self.choice(AWKWARD_TEXTS)
        return self.some(0.15, doc=text) | self.some(0.04, deprecated=text)

    def item(self, section):
        return getattr(self, f"_{section}")() | self.notes()

    def slots(self, make):
        names = list(dict.fromkeys(self.name() for _ in range(self.randrange(5))))
        slots = {name: {"type": self.type()} | self.notes() for name in names}
        for name, slot in slots.items():
            if slot["type"].endswith("*"):
                slot |= self.some(0.2, optional=True, string=True)
                slot |= self.some(0.05, array=True, length=self.randrange(4))
                counter = self.choice(names)
                if counter != name and self.random() < 0.5:
                    slot[self.choice(("length", "byte_length"))] = counter
                    slots[counter]["type"] = self.choice(("u32", "usize", "u8", "i32*"))
            slot |= make(slot["type"].endswith("*"))
        return [{name: slot} for name, slot in slots.items()]

    def _constants(self):
        return self.choice(
            (
                {"type": self.choice(INTEGERS), "value": self.choice((0, 1, -1, 127))},
                {
                    "type": self.type(),
                    "value": self.choice((0, {"address": -1}, [1, 2, 3])),
                },
                {
                    "type": self.choice(("f32", "f64")),
                    "value": self.choice((".nan", "-1e9")),
                },
                {"type": "guid", "value": self._guid()},
                {
                    "type": self.choice(("string", "const wchar*", "const char16*")),
                    "value": self.choice(AWKWARD_TEXTS),
                },
            )
        )

    def _guid(self):
        return str(uuid.UUID(int=self.getrandbits(128)))

    def _enums(self):
        values = {
            self.name(): {"value": self.choice((0, 1, 2, 4, 100, -1))}
            | self.some(0.2, scoped=True)
            | self.notes()
            for _ in range(self.randrange(4))
        }
        return {"type": self.choice(INTEGERS), "values": values}

    _flags = _enums

    def _aliases(self):
        return {"type": self.type()}

    def _handles(self):
        destructor, other = self.one_of("functions"), self.one_of("handles")
        keys = self.some(0.4, free=destructor, invalid=[0, -1], usable_as=other)
        return {"type": self.choice(("void*", "isize", "i32", self.type()))} | keys

    def _opaque(self):
        return {}

    def _structs(self):
        def field(is_pointer):
            keys = self.some(0.04, align=self.choice((2, 16, 32)), packed=True)
            if not is_pointer and self.random() < 0.2:
                keys |= {
                    "type": self.choice(("u32", "i8", "bool", self.one_of("enums")))
                }
                keys |= {"bits": self.choice((1, 1, 3, 7))}
            elif not is_pointer and self.random() < 0.1:
                keys |= {"type": self.one_of("structs", "unions"), "anonymous": True}
            return keys

        packing = self.some(0.08, pack=self.choice((1, 2, 4)), packed=True, align=16)
        return {"fields": self.slots(field)} | packing

    _unions = _structs

    def _routine(self):
        def param(is_pointer):
            keys = self.some(0.04, reserved=True)
            if is_pointer:
                keys |= self.some(0.7, dir=self.choice(("in", "out", "out", "inout")))
                keys |= self.some(0.08, free=self.one_of("functions"), borrowed=True)
            return keys

        params = self.slots(param)
        if self.random() < 0.1:
            params += [
                {"iid": "const guid*"},
                {"ppv": {"type": "void**", "dir": "out"}},
            ]
        returns = self.choice(("hresult", "void", self.type(), self.type()))
        keys = self.some(0.08, multiple_success=True, string=True, safe=True)
        keys |= self.some(0.05, free=self.one_of("functions"), borrowed=True)
        return {"params": params, "returns": returns} | keys

    def _callbacks(self):
        keys = self.some(0.2, convention=self.choice(CONVENTIONS))
        return self._routine() | keys | self.some(0.08, variadic=True)

    def _functions(self):
        keys = self.some(0.06, noreturn=True, symbol="other", library="second.dll")
        if self.random() < 0.2:
            keys |= {"last_error": True} | self.some(0.4, status=True, fails_with=1)
        return self._callbacks() | keys

    def _variables(self):
        return {"type": self.type()} | self.some(0.2, const=True, thread_local=True)

    def _interfaces(self):
        methods = [
            {self.name(): self._routine() | self.notes()}
            for _ in range(self.randrange(4))
        ]
        base = self.choice(("IUnknown", self.one_of("interfaces")))
        keys = self.some(0.85, base=base, iid=self._guid()) | self.some(0.2, agile=True)
        return {"methods": methods} | keys
