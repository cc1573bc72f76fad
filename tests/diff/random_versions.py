"""Small random descriptions, and random edits of them. Many edits break something."""

import copy
import random
import uuid

TYPES = ("enums", "aliases", "handles", "opaque", "structs", "unions", "callbacks")
SECTIONS = (*TYPES, "interfaces", "constants", "variables", "functions")
#: Keywords of some language, and names that its runtime has.
AWKWARD = ("class", "type", "name", "self", "lambda", "contains", "default", "new")
SUPPORT = ("Result", "Error", "GUID", "Owned", "Text", "raw", "ComError", "LoadError")
#: How languages derive a name from one or two others.
DERIVED = (
    *("{0}", "{0}", "{1}", "{1}", "{0}_", "{1}_", "{0}_{1}", "set_{1}"),
    *("struct_{0}", "{0}Vtbl", "{0}_Vtbl", "{0}_Impl", "IID_{0}"),
)
PARAM_KEYS = (
    *(("dir", direction) for direction in ("in", "out", "inout")),
    *((key, True) for key in ("optional", "string", "array", "reserved", "borrowed")),
    *(("retained", True), ("or_id", True)),
    ("length", 2),
)
ROUTINE_KEYS = (
    *(("safe", vouch) for vouch in (True, False, "inferred")),
    *((key, True) for key in ("string", "multiple_success", "last_error", "status")),
    *(("noreturn", True), ("fails_with", 1), ("symbol", "other"), ("free", "drop")),
)
ITEM_KEYS = {
    "handles": (("invalid", [0]), ("invalid", [-1]), ("free", "drop")),
    "interfaces": (("agile", True), ("safe", True), ("safe", False)),
    "structs": (("pack", 8), ("align", 4)),
    "variables": (("const", True),),
    "functions": ROUTINE_KEYS,
}


def members_of(item):
    """The names and bodies of an item's enumerators, fields, parameters or methods."""
    entries = item.get("fields") or item.get("params") or item.get("methods") or ()
    return [*item.get("values", {}).items(), *(p for e in entries for p in e.items())]


def items_of(document, *sections):
    return [
        (section, name, item)
        for section in sections or SECTIONS
        for name, item in document.get(section, {}).items()
    ]


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self._count = 0

    def description(self):
        """One of each kind of item. Every number is unique, so it tells what a name means."""
        document = {"format": 1, "api": "dice", "library": "dice"}
        document |= self.choice(({}, {"safe": "inferred"}, {"safe": "inferred"}))
        document |= {section: {} for section in SECTIONS}
        document["functions"]["drop"] = {"params": [{"thing": {"type": "void*"}}]}
        for section in (*SECTIONS, "structs", "constants", *["functions"] * 4):
            name = self._name(section[:3].title(), 0.15)
            document[section][name] = self._item(section, document)
        return document

    def edited(self, document):
        """A copy with one edit, and what that was. The checker may refuse it."""
        document = copy.deepcopy(document)
        edits = (self._add, self._set_key) * 3 + (self._add_member, self._retype) * 2
        edit = self.choice((*edits, self._rename, self._regroup, self._define))
        return document, f"{edit.__name__} {edit(document)}"

    def _number(self):
        self._count += 1
        return self._count

    def _name(self, stem, awkward=0.25):
        if self.random() < awkward:
            return self.choice(AWKWARD)
        return f"{stem}{self._number()}"

    def _value_type(self, document):
        named = items_of(document, "enums", "aliases", "handles", "structs")
        return self.choice(["i32", "u32", *[name for _, name, _ in named]])

    def _param(self, document):
        pointee = self.choice(("u32", "char", "void", self._value_type(document)))
        if self.random() < 0.25:
            return {"type": self._value_type(document)}
        if self.random() < 0.2:
            pointee = self.choice([*document["opaque"], *document["interfaces"], "u8"])
        if self.random() < 0.3:
            text = {"string": True} if pointee == "char" else {}
            return {"type": f"const {pointee}*"} | text
        keys = self.choice(({}, {"dir": "out"}, {"dir": "in"}, {"optional": True}))
        return {"type": f"{pointee}*"} | keys

    def _routine(self, document, most):
        names = dict.fromkeys(self._name("p") for _ in range(self.randint(0, most)))
        params = [{name: self._param(document)} for name in names]
        if most > 1 and self.random() < 0.2:
            params = [{"data": {"type": "u32*", "length": "n"}}, {"n": {"type": "u32"}}]
        results = ("void", "hresult", "const char*", "void*", *document["handles"])
        returns = self.choice((*results, "i32")) if most > 1 else "hresult"
        return {"params": params, "returns": returns}

    def _fields(self, document):
        def field():
            return self.choice(
                (
                    {"type": self._value_type(document)},
                    {"type": self.choice(("u8", "u32", "u32*", "const char*"))},
                    {"type": "u32", "bits": 3},
                    {"struct": [{f"m{self._number()}": {"type": "i32"}}]},
                )
            )

        names = dict.fromkeys(self._name("f") for _ in range(self.randint(2, 3)))
        return [{name: field()} for name in names]

    def _item(self, section, document):
        match section:
            case "enums":
                names = dict.fromkeys(self._name("V") for _ in range(3))
                return {"values": {name: self._enumerator() for name in names}}
            case "aliases" | "variables":
                return {"type": "u32"}
            case "handles":
                return {"type": self.choice(("void*", "isize"))}
            case "structs" | "unions":
                return {"fields": self._fields(document)}
            case "callbacks":
                return {"params": [{"code": {"type": "const u32*"}}]}
            case "interfaces":
                methods = [{self._name("M"): self._routine(document, 1)} for _ in "ab"]
                iid = str(uuid.UUID(int=self.getrandbits(128)))
                return {"base": "IUnknown", "iid": iid, "methods": methods}
            case "constants":
                return {"type": self.choice(("i32", "u32")), "value": self._number()}
            case "functions":
                return self._routine(document, 2)
        return {}

    def _enumerator(self):
        return {"value": self._number(), "scoped": self.random() < 0.25}

    def _rival(self, document, *sections):
        """A name that is likely to get in the way of another."""
        if self.random() < 0.12:
            return self.choice(SUPPORT)
        _, name, item = self.choice(items_of(document, *sections))
        member = self.choice([own for own, _ in members_of(item)] or [name])
        return self.choice(DERIVED).format(name, member)

    def _add(self, document):
        section, name = self.choice(SECTIONS), self._rival(document)
        item = self._item(section, document)
        if self.random() < 0.05:
            document["modules"] = {name: {section: {f"New{self._number()}": item}}}
        else:
            document[section].setdefault(name, item)
        return section, name

    def _add_member(self, document):
        section, name, item = self.choice(
            items_of(document, "enums", "structs", "unions")
        )
        member = self._rival(document, *self.choice(((section,), SECTIONS)))
        if section == "enums":
            value = self.choice((self._enumerator(), {"value": -self._number()}))
            item["values"].setdefault(member, value)
        else:
            field = self.choice(
                ({"type": "u32", "bits": 1}, {"type": "u8"}, {"type": "u8*"})
            )
            item["fields"].append({member: field})
        return name, member

    def _nodes(self, document):
        """Each item, member and method's parameter, with the keys that may suit it."""
        yield "the API", document, (("safe", "inferred"), ("safe", False))
        for section, name, item in items_of(document):
            yield name, item, (*ITEM_KEYS.get(section, ()), ("deprecated", True))
            for own, member in members_of(item):
                keys = {"enums": (("scoped", True),), "interfaces": ROUTINE_KEYS[:5]}
                yield f"{name}.{own}", member, keys.get(section, PARAM_KEYS)
                for param, body in members_of(member):
                    yield f"{name}.{own}.{param}", body, PARAM_KEYS

    def _set_key(self, document):
        nodes = [*self._nodes(document)]
        weights = [len(keys) for _, _, keys in nodes]
        ((name, node, keys),) = self.choices(nodes, weights)
        present = [(key, node[key]) for key, _ in keys if node.get(key)]
        key, value = self.choice(present if present and self.random() < 0.5 else keys)
        if node.get(key) == value:
            del node[key]
        else:
            node[key] = value
        return name, key, node.get(key)

    def _retype(self, document):
        typed = [(name, node) for name, node, _ in self._nodes(document)]
        key = self.choice(("type", "type", "returns"))
        name, node = self.choice([pair for pair in typed if key in pair[1]])
        old, alias = node[key], f"Ali{self._number()}"
        toggled = old.removeprefix("const ") if "const " in old else f"const {old}"
        node[key] = self.choice((alias, toggled, toggled, f"volatile {old}"))
        if node[key] == alias:
            document["aliases"][alias] = {"type": old}
        return name, key, node[key]

    def _rename(self, document):
        """The old name stays, as an alias or a constant."""
        section, name, item = self.choice(items_of(document, *TYPES, "interfaces"))
        new = f"Renamed{self._number()}"
        if section == "enums" and self.random() < 0.5:
            member = self.choice([*item["values"]])
            item["values"][new] = item["values"].pop(member)
            document["constants"][member] = {"type": name, "value": new}
            return name, member
        document[section][new] = document[section].pop(name)
        document["aliases"][name] = {"type": new}
        return section, name

    def _regroup(self, document):
        _, name, item = self.choice(items_of(document, "structs"))
        group = {
            "anonymous": True,
            self.choice(("union", "struct")): [item["fields"].pop()],
        }
        item["fields"].append({f"group{self._number()}": group})
        return name

    def _define(self, document):
        if not document["opaque"]:
            return "nothing"
        name, section = self.choice([*document["opaque"]]), self.choice(
            ("structs", "interfaces")
        )
        del document["opaque"][name]
        document[section][name] = self._item(section, document)
        return section, name
