"""Programs that use every name of a description's bindings, in Rust, C and Python.

Each starts as a list of one-line guesses at how a name is spelled and used. The lines that
build against the old bindings are the program. So nothing here knows how Bindsmith names or
wraps anything, and the packages are reached only as the manual says.
"""

import json
import re
import sys
from itertools import product

from tests.diff.random_versions import items_of, members_of
from tests.toolchains import cargo, gcc, run


def spellings(name, *more):
    return [name, f"{name}_", f"{name}__", *more]


def inner_records(name, item):
    """The name and the body of each record that is written inside this one."""
    return [
        (f"{name}_{field}", {"fields": body["struct"]})
        for field, body in members_of(item)
        if "struct" in body
    ]


def every_item(document):
    for section, name, item in items_of(document):
        yield section, name, item
        yield from (("structs", *inner) for inner in inner_records(name, item))


class User:
    """`lines` is the program, and `failures` says which of them do not build."""

    def __init__(self, document, bindings, folder):
        self.folder = folder
        folder.mkdir()
        self.prepare(document)
        guesses = [*self.SUPPORT]
        for section, name, item in every_item(document):
            guesses += self.guesses(section, name, item)
        self.lines = [*dict.fromkeys(guesses)]
        # A compiler may stop at one kind of error before it looks for the next.
        while wrong := self.failures(bindings):
            self.lines = [line for line in self.lines if line not in wrong]

    def prepare(self, document):
        pass

    def failures(self, bindings):
        numbers = self.failing_numbers(bindings)
        return {self.lines[number] for number in numbers}

    def _compile(self, command, source, prelude, **options):
        """The positions of the lines with errors. Any other failure is raised."""
        numbered = (line.replace("@", str(n)) for n, line in enumerate(self.lines))
        source.write_text("\n".join([prelude, *numbered, ""]))
        done = run(command, cwd=self.folder, check=False, **options)
        found = re.findall(rf"{source.name}:(\d+):\d+: error", done.stderr)
        assert bool(found) == bool(done.returncode), done.stderr
        assert "1" not in found, done.stderr
        return {int(number) - 2 for number in found}


class RustUser(User):
    PRELUDE = "#![allow(warnings)] use dice as d; fn any<T>() -> T { loop {} }"
    SUPPORT = (
        "fn u@() -> d::Result<()> { Ok(()) }",
        "fn u@(x: d::Error) -> d::runtime::Error { x }",
        "fn u@(x: d::GUID) -> d::runtime::GUID { x }",
    )

    def failing_numbers(self, bindings):
        manifest = (bindings / "rust/Cargo.toml").read_text()
        features = ["implement"] * ("\nimplement " in manifest)
        (self.folder / "Cargo.toml").write_text(
            '[package]\nname = "user"\nedition = "2021"\n[lib]\npath = "user.rs"\n'
            f"[dependencies.dice]\npath = '{bindings / 'rust'}'\n"
            f"features = {json.dumps(features)}\n[workspace]\n"
        )
        command = [cargo(), "--offline", "check", "--quiet", "--message-format=short"]
        env = {"CARGO_INCREMENTAL": "0", "CARGO_TARGET_DIR": self.folder / "target"}
        return self._compile(command, self.folder / "user.rs", self.PRELUDE, env=env)

    def names(self, name):
        return [f"{name}_"] + [f"r#{name}"] * (name != "self")

    def type(self, written):
        if written.endswith("*"):
            kind = "const" if written.startswith("const ") else "mut"
            return f"*{kind} {self.type(written[:-1].removeprefix('const '))}"
        builtin = {"void": "core::ffi::c_void", "char": "core::ffi::c_char"}
        builtin |= {n: n for n in ("i32", "u32", "u8", "isize")} | {
            "hresult": "d::HRESULT"
        }
        return builtin.get(
            written, "d::self_" if written == "self" else f"d::r#{written}"
        )

    def arguments(self, param):
        """What a wrapper may take for a parameter."""
        own = self.type(param["type"])
        if not own.startswith("*"):
            return [own]
        to = own.split(" ", 1)[1]
        references = [f"&{to}", f"&mut {to}", "&core::ffi::CStr", f"&mut [{to}]"]
        return [own, *references, *(f"Option<{each}>" for each in references[:2])]

    def results(self, routine):
        own = (
            "()"
            if routine.get("returns", "void") == "void"
            else self.type(routine["returns"])
        )
        types = [self.type(param["type"]) for _, param in members_of(routine)]
        outs = [each.split(" ", 1)[1] for each in types if each.startswith("*")]
        plain = [own, *outs, *(f"({own}, {out})" for out in outs)]
        return plain + [f"d::runtime::Result<{each}>" for each in (own, *outs)]

    def calls(self, callee, routine):
        params = [param for _, param in members_of(routine)]
        for count in range(len(params) + 1):
            blanks = ["any()"] * count
            call = f"{callee}({', '.join(blanks)})"
            yield f"fn u@() {{ {call}; }}"
            for result in self.results(routine):
                yield f"unsafe fn u@() -> {result} {{ {call} }}"
            for position in range(count):
                for param in params[position : position + len(params) - count + 1]:
                    for type_ in self.arguments(param):
                        given = [*blanks[:position], "x", *blanks[position + 1 :]]
                        yield f"unsafe fn u@(x: {type_}) {{ {callee}({', '.join(given)}); }}"

    def guesses(self, section, name, item):
        members = members_of(item)
        for own in self.names(name):
            path = f"d::{own}"
            if section == "constants":
                yield f"const _: () = assert!({path} == {item['value']}{item['type']});"
            elif section == "variables":
                yield f"unsafe fn u@() -> u32 {{ {path} }}"
                yield f"unsafe fn u@() {{ {path} = 0; }}"
            elif section == "functions":
                raw = ", ".join(f"any::<{self.type(p['type'])}>()" for _, p in members)
                yield f"unsafe fn u@() {{ d::raw::{own}({raw}); }}"
                yield f"fn u@() {{ d::raw::{own}({raw}); }}"
            else:
                yield f"fn u@(_: *const {path}) {{}}"
                yield from self.type_guesses(section, path, item)
        usual = self.type(name)
        if section == "functions":
            yield from self.calls(usual, item)
        elif section == "interfaces":
            yield f"fn u@(x: &{usual}) -> &d::{name}_Vtbl {{ x.vtable() }}"
            yield from self.interface_guesses(name, usual, members)

    def type_guesses(self, section, path, item):
        members = members_of(item)
        if section == "aliases":
            yield f"fn u@(x: {path}) -> u32 {{ x }}"
        elif section == "callbacks":
            yield f'fn u@(f: unsafe extern "C" fn(*const u32)) -> {path} {{ Some(f) }}'
        elif section in ("handles", "enums"):
            yield f"fn u@() -> {path} {{ {path}(any()) }}"
            yield f"fn u@(x: {path}) -> bool {{ x.is_invalid() }}"
        for member, body in members:
            for own in self.names(member):
                if section == "enums":
                    for home in ("d", path):
                        check = f"let x: {path} = {home}::{own}; assert!(x.0 == {body['value']})"
                        yield f"const _: () = {{ {check} }};"
                elif "bits" in body:
                    setter = f"set_{own.removeprefix('r#')}"
                    yield f"unsafe fn u@(x: {path}) -> u32 {{ x.{own}() }}"
                    yield f"unsafe fn u@(mut x: {path}) {{ x.{setter}(1) }}"
                elif section in ("structs", "unions"):
                    type_ = self.type(body["type"]) if "type" in body else "_"
                    yield f"unsafe fn u@(x: {path}) {{ let _: &{type_} = &x.{own}; }}"
        if section == "structs":
            every = ", ".join(
                f"{self.type(m).removeprefix('d::')}: any()" for m, _ in members
            )
            yield f"fn u@() -> {path} {{ {path} {{ {every} }} }}"

    def interface_guesses(self, name, path, methods):
        for keyword in ("impl", "unsafe impl"):
            start = f"struct U@; {keyword} d::{name}_Impl for U@"
            yield f"{start} {{}}"
            for member, method in methods:
                own = self.type(member).removeprefix("d::")
                taken = [
                    f"_: {t}" for _, p in members_of(method) for t in self.arguments(p)
                ]
                for param, result in product(["", *taken], self.results(method)):
                    if "Result<" in result:
                        head = f"fn {own}(&self, {param}) -> {result}"
                        yield f"{start} {{ {head} {{ any() }} }}"
        for member, method in methods:
            own = self.type(member).removeprefix("d::")
            yield from self.calls(f"any::<{path}>().{own}", method)


class CUser(User):
    SUPPORT = ("void u@(GUID *x) { x->Data1 = 0; }",)

    def failing_numbers(self, bindings):
        strict = ["-std=c11", "-Werror", "-Wno-deprecated-declarations"]
        flags = [
            "-fsyntax-only",
            "-ftrack-macro-expansion=0",
            f"-I{bindings}/c/include",
        ]
        command = [gcc(), *strict, *flags, "user.c"]
        return self._compile(command, self.folder / "user.c", "#include <dice.h>")

    def type(self, written):
        builtin = {
            "i32": "int32_t",
            "u32": "uint32_t",
            "u8": "uint8_t",
            "isize": "intptr_t",
        }
        builtin |= {"hresult": "HRESULT"}
        return re.sub(r"\w+", lambda word: builtin.get(word[0], word[0]), written)

    def guesses(self, section, name, item):
        """Each guess is the body of a function, so that a syntax error stays in its line."""
        for statement in self.statements(section, name, item):
            yield f"void u@(void) {{ {statement}; }}"

    def call(self, callee, types):
        given = ", ".join(f"*({self.type(type_)} *)0" for type_ in types)
        return f"{callee}({given})"

    def statements(self, section, name, item):
        members = members_of(item)
        for own in spellings(name):
            if section == "constants":
                yield f'_Static_assert({own} == {item["value"]}, "")'
            elif section == "variables":
                yield f"const uint32_t *x = &{own}"
            elif section == "functions":
                yield self.call(own, [param["type"] for _, param in members])
            else:
                yield f"(void)sizeof({own} *)"
            if section == "interfaces":
                yield f"const GUID *x = &IID_{own}"
                yield f"const {own}Vtbl *x = (({own} *)0)->lpVtbl"
            for member, body in members:
                for spelled in spellings(member, f"{name}_{member}"):
                    if section == "enums":
                        yield f'_Static_assert({spelled} == {body["value"]}, "")'
                    elif section in ("structs", "unions"):
                        yield f"{own} x; x.{spelled} = x.{spelled}"
                        if "bits" not in body and "type" in body:
                            yield f"{own} x; {self.type(body['type'])} *y = &x.{spelled}"
                    elif section == "interfaces":
                        types = [f"{own}*", *(p["type"] for _, p in members_of(body))]
                        yield self.call(f"{own}_{spelled}", types)


class PythonUser(User):
    """Its calls reach a library whose functions all return zero and write nothing."""

    SUPPORT = (
        "assert issubclass(d.ComError, Exception)",
        "assert issubclass(d.LoadError, Exception)",
        "d.GUID('00000000-0000-0000-c000-000000000046').__class__.__mro__",
        "d.Owned.detach",
    )
    RUNNER = """
import ctypes, json, sys
import dice as d
wrong = []
for number, line in enumerate(json.load(open("lines.json"))):
    try:
        exec(line)
    except Exception:
        wrong.append(number)
print(json.dumps(wrong))
"""
    VALUES = ("0", "None", "'text'", "[0, 0, 0]", "ctypes.c_uint32()")
    SHAPES = (
        "x is None",
        "isinstance(x, int)",
        "isinstance(x, tuple)",
        "not x",
        "True",
    )

    def prepare(self, document):
        symbols = [
            f'long s{n}{" " if section == "variables" else "(void) "}__asm__("{name}");'
            + ("" if section == "variables" else f"long s{n}(void) {{ return 0; }}")
            for n, (section, name, _) in enumerate(
                items_of(document, "variables", "functions")
            )
        ]
        (self.folder / "dice.c").write_text("\n".join(symbols))
        run([gcc(), "-shared", "-fPIC", "-o", "libdice.so", "dice.c"], cwd=self.folder)

    def failing_numbers(self, bindings):
        (self.folder / "lines.json").write_text(json.dumps(self.lines))
        env = {
            "PYTHONPATH": bindings / "python",
            "DICE_LIBRARY": self.folder / "libdice.so",
        }
        command = [sys.executable, "-B", "-Wignore", "-c", self.RUNNER]
        return json.loads(run(command, cwd=self.folder, env=env).stdout)

    def guesses(self, section, name, item):
        members = members_of(item)
        for own in spellings(name, f"struct_{name}", f"union_{name}", f"enum_{name}"):
            path = f"d.{own}"
            if section == "constants":
                yield f"assert {path} == {item['value']}"
            elif section == "variables":
                yield f"assert {path}.value == 0"
            elif section == "functions":
                yield from self.calls(own, members) if own.startswith(name) else ()
            else:
                yield f"assert isinstance({path}, type)"
            for member, body in members:
                for spelled in spellings(member):
                    if section == "enums":
                        yield f"assert {path}.{spelled} == {body['value']}"
                        yield f"assert d.{spelled} == {body['value']}"
                        yield f"assert isinstance(d.{spelled}, {path})"
                    elif section in ("structs", "unions"):
                        yield f"{path}({spelled}={path}().{spelled})"
                        yield from (f"{path}({spelled}={v})" for v in self.VALUES)
                    elif section == "interfaces":
                        yield f"assert callable({path}.{spelled}) and {path}.IID"

    def calls(self, name, params):
        yield f"d.raw.{name}"
        for count in range(len(params) + 1):
            for values in product(self.VALUES, repeat=count):
                for shape in self.SHAPES:
                    yield f"x = d.{name}({', '.join(values)}); assert {shape}"
                given = zip(params[-count:] if count else (), values, strict=True)
                yield f"d.{name}({', '.join(f'{p}={v}' for (p, _), v in given)})"
