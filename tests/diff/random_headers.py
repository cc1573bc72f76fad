"""Random C libraries, and single edits of them."""

import copy
from dataclasses import dataclass, field

INTEGERS = ["char", "short", "int", "long", "long long"]
SCALARS = [*INTEGERS, *(f"unsigned {name}" for name in INTEGERS), "float", "double"]
POINTERS = ["void *", "const char *", "int *", "double *"]


@dataclass
class Slot:
    name: str
    type: str
    #: Such as `[3]` or ` : 5`.
    suffix: str = ""
    wrapped: bool = False

    def __str__(self):
        text = f"{self.type} {self.name}{self.suffix}"
        return f"union {{ {text}; char {self.name}_byte; }}" if self.wrapped else text


@dataclass
class Item:
    """`kind` is struct, union, enum, typedef, callback, function or variable."""

    kind: str
    name: str
    type: str = ""
    slots: list = field(default_factory=list)
    attribute: str = ""

    def declaration(self):
        params = ", ".join(map(str, self.slots)) or "void"
        if self.kind == "enum":
            values = ", ".join(slot.name + slot.suffix for slot in self.slots)
            return f"enum {self.attribute} {self.name} {{ {values} }}"
        if self.kind in ("struct", "union"):
            fields = "".join(f"    {slot};\n" for slot in self.slots)
            return f"{self.kind} {self.attribute} {self.name} {{\n{fields}}}"
        return {
            "typedef": f"typedef {self.type} {self.name}",
            "callback": f"typedef {self.type} (*{self.name})({params})",
            "function": f"{self.attribute} {self.type} {self.name}({params})",
            "variable": f"extern {self.type} {self.name}",
        }[self.kind]

    def spelling(self):
        is_tag = self.kind in ("struct", "union", "enum")
        return f"{self.kind} {self.name}" if is_tag else self.name


def header(items):
    return "".join(f"{item.declaration()};\n" for item in items)


def source(items):
    lines = ['#include "api.h"']
    for item in items:
        if item.kind == "function":
            lines.append(f"{item.declaration()} {{ for (;;); }}")
        elif item.kind == "variable":
            lines.append(f"{item.type} {item.name};")
    return "\n".join(lines) + "\n"


def random_library(rng):
    """Every type is used by a function, as abidiff sees no others."""
    items, types = [], SCALARS + POINTERS

    def slots(prefix, count, plain=True):
        made = [Slot(f"{prefix}{n}", rng.choice(types)) for n in range(count)]
        for slot in [] if plain else made:
            if slot.type in ("int", "unsigned int", "short"):
                slot.suffix = f" : {rng.randint(2, 12)}"
            elif rng.random() < 0.2:
                slot.suffix = f"[{rng.randint(2, 5)}]"
        return made

    kinds = ["enum", "typedef", "struct", "callback", "union", "enum"] + ["struct"] * 3
    for number, kind in enumerate(kinds):
        item = Item(kind, f"{kind}_{number}", rng.choice(SCALARS))
        if kind == "enum":
            item.slots = [Slot(f"E{number}_{letter}", "") for letter in "ABCD"]
            item.slots += [Slot(f"E{number}_COUNT", "")] * (number > 0)
        elif kind != "typedef":
            item.slots = slots("m", rng.randint(2, 6), plain=kind == "callback")
        if kind == "struct":
            item.slots.insert(rng.randrange(3), Slot("flags", "unsigned int", " : 3"))
            item.slots.insert(rng.randrange(3), Slot("table", "short", "[4]"))
        items.append(item)
        types = [*types, item.spelling(), item.spelling(), f"{item.spelling()} *"]
    for number, used in enumerate(list(items)):
        params = [Slot("own", used.spelling() + rng.choice(["", " *"]))]
        params += [*slots("p", rng.randint(1, 3)), Slot("data", rng.choice(POINTERS))]
        items.append(Item("function", f"call_{number}", rng.choice(types), params))
    return items + [
        Item("variable", f"global_{n}", rng.choice(types)) for n in range(2)
    ]


MUTATIONS = {}


def mutation(*kinds):
    """Registers an edit under the name of the function, for each kind of item."""

    def register(edit):
        for kind in kinds:
            MUTATIONS[f"{kind}: {edit.__name__.replace('_', ' ')}"] = kind, edit

    return register


def mutated(items, name, rng):
    kind, edit = MUTATIONS[name]
    for _ in range(100):
        copied = copy.deepcopy(items)
        edit(rng.choice([item for item in copied if item.kind == kind]), rng, copied)
        if copied != items:
            return copied
    return None


def _pick(item, rng, test=lambda slot: ":" not in slot.suffix):
    return rng.choice([slot for slot in item.slots if test(slot)] or [Slot("", "")])


@mutation("struct", "union", "function", "callback", "enum")
def insert_member(item, rng, items):
    new = Slot("extra", rng.choice(SCALARS + POINTERS))
    item.slots.insert(rng.randrange(len(item.slots)), new)


@mutation("struct", "function", "enum")
def append_member(item, rng, items):
    has_count = item.slots[-1].name.endswith("_COUNT")
    item.slots.insert(len(item.slots) - has_count, Slot("extra", rng.choice(SCALARS)))


@mutation("struct", "union", "function", "callback", "enum")
def remove_member(item, rng, items):
    del item.slots[rng.randrange(len(item.slots))]


@mutation("struct", "union", "function", "enum")
def swap_members(item, rng, items):
    one, other = rng.sample(range(len(item.slots)), 2)
    item.slots[one], item.slots[other] = item.slots[other], item.slots[one]


@mutation("struct", "function", "enum")
def rename_member(item, rng, items):
    rng.choice(item.slots).name += "_new"


@mutation("struct", "union", "function", "callback")
def retype_member(item, rng, items):
    _pick(item, rng).type = rng.choice(SCALARS + POINTERS)


@mutation("struct", "function")
def flip_sign(item, rng, items):
    slot = _pick(item, rng, lambda slot: slot.type in SCALARS[:-2])
    is_signed = slot.type in INTEGERS
    slot.type = f"unsigned {slot.type}" if is_signed else slot.type[9:]


@mutation("struct", "function")
def flip_const(item, rng, items):
    slot = _pick(item, rng, lambda slot: slot.type.endswith("*"))
    is_const = slot.type.startswith("const ")
    slot.type = slot.type[6:] if is_const else f"const {slot.type}"


@mutation("struct")
def resize_array(item, rng, items):
    _pick(item, rng, lambda slot: "[" in slot.suffix).suffix = f"[{rng.randint(1, 9)}]"


@mutation("struct")
def resize_bits(item, rng, items):
    _pick(item, rng, lambda slot: ":" in slot.suffix).suffix = (
        f" : {rng.randint(1, 15)}"
    )


@mutation("struct")
def wrap_member(item, rng, items):
    _pick(item, rng).wrapped = True


@mutation("struct", "enum")
def pack(item, rng, items):
    item.attribute = "__attribute__((packed))"


@mutation("struct")
def align(item, rng, items):
    item.attribute = f"__attribute__((aligned({rng.choice([16, 32])})))"


@mutation("enum")
def renumber(item, rng, items):
    rng.choice(item.slots).suffix = f" = {rng.choice([7, 100, -1, 1 << 33])}"


@mutation("typedef", "callback", "function", "variable")
def retype(item, rng, items):
    item.type = rng.choice(SCALARS + POINTERS)


@mutation("function")
def change_convention(item, rng, items):
    item.attribute = "__attribute__((ms_abi))"


@mutation("function", "variable")
def remove(item, rng, items):
    items.remove(item)


@mutation("function")
def add(item, rng, items):
    items.append(Item("function", "call_more", "int"))


@mutation("struct", "enum", "typedef", "function", "variable")
def rename(item, rng, items):
    old = item.name
    item.name += "_new"
    for holder in items + [slot for user in items for slot in user.slots]:
        holder.type = holder.type.replace(old, item.name)
