"""Checks a generated package.

As a script it answers facts, and for the runner it makes calls.
"""

import builtins
import ctypes
import json
import os
import runpy
import struct
import sys
from importlib import import_module

DRIVER, RESULT, SUBJECT = 0, -1, -2
FLOATS = {4: "f", 8: "d"}
ORDER = "le" if sys.byteorder == "little" else "be"
ENCODINGS = {1: "utf-8", 2: f"utf-16-{ORDER}", 4: f"utf-32-{ORDER}"}
#: A result that a wrapper copies as text is a plain pointer in the raw call.
TEXT_POINTERS = {
    ctypes.c_char_p: ctypes.POINTER(ctypes.c_char),
    ctypes.c_wchar_p: ctypes.POINTER(ctypes.c_wchar),
}
#: Fake COM objects, which are kept alive so that nothing releases them.
KEPT = []
LOADING = runpy.run_path(os.path.join(os.path.dirname(__file__), "loading.py"))
load, find, module_of = (LOADING[name] for name in ("load", "find", "module_of"))


def address(pointer):
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def require_pointer(type_, about):
    """Check that a pointer, or each one in an array, is declared with the description's type."""
    if not (about["pointer"] and isinstance(type_, type)):
        return
    type_, expected = without_cells(type_), LOADING["ctype"](about["pointer"])
    while issubclass(type_, ctypes.Array):
        type_ = type_._type_
    type_, expected = (TEXT_POINTERS.get(each, each) for each in (type_, expected))
    is_pointer = issubclass(type_, (ctypes._Pointer, ctypes._CFuncPtr, ctypes.c_void_p))
    if is_pointer and not issubclass(type_, without_cells(expected)):
        raise TypeError(f"it is a {type_.__name__}, not a {expected.__name__}")


def require_signature(routine, call):
    """Check the declared pointers, since a `void*` would take any argument."""
    for param, about in zip(routine.params, call["arguments"], strict=False):
        require_pointer(param.type, about)
    if call["result"]:
        require_pointer(routine.returns.type, call["result"])


def without_cells(type_):
    """The type with no volatile or atomic cell behind any of its pointers."""
    if hasattr(type_, "_held_"):
        return without_cells(type_._fields_[0][1])
    if issubclass(type_, ctypes._Pointer):
        return ctypes.POINTER(without_cells(type_._type_))
    if issubclass(type_, ctypes.Array):
        return without_cells(type_._type_) * type_._length_
    return type_


def kind_of(value):
    """The kind of a number, judged by its value when all of its bits are set."""
    value = value._load() if hasattr(value, "_held_") else value
    if isinstance(value, (bool, float)):
        return "b" if isinstance(value, bool) else "f"
    value = value.value or 0 if hasattr(value, "_is_handle_") else value
    return ("i" if value < 0 else "u") if isinstance(value, int) else "-"


def filled(type_, byte):
    return type_.from_buffer_copy(bytes([byte]) * ctypes.sizeof(type_))


def holder_of(record, path):
    for name in path[:-1]:
        record = getattr(record, name)
    return record


def answer_type(type_, about):
    type_ = type_._type_ if issubclass(type_, int) else type_
    seen = {"size": ctypes.sizeof(type_), "alignment": max(ctypes.alignment(type_), 1)}
    if sys.version_info < (3, 13):
        widest = ctypes.c_uint64, ctypes.c_longdouble
        seen["alignment limit"] = max(map(ctypes.alignment, widest))
    if about["number"]:
        seen["kind"] = kind_of(filled(without_cells(type_), 255).value)
    return seen


def answer_member(type_, about):
    record, name = filled(type_, 255), about["path"][-1]
    holder = holder_of(record, about["path"])
    field = getattr(type(holder), name)
    start = ctypes.addressof(holder) - ctypes.addressof(record)
    seen = {"offset": start + field.offset, "size": field.size}
    if about["number"]:
        seen["kind"] = kind_of(getattr(holder, name))
    if about["pointer"]:
        blank = holder_of(filled(type_, 0), about["path"])
        # A member of an anonymous record is not among the fields.
        declared = dict(holder._fields_).get(name) or type(getattr(blank, name))
        require_pointer(declared, about)
    return seen


def answer_bits(type_, about):
    seen, name = {}, about["path"][-1]
    # A bit-field accepts only values that fit, so first read the value that has all its
    # bits set.
    full = getattr(holder_of(filled(type_, 255), about["path"]), name)
    for image, read, around, value in (
        ("ones", "full", 0, full),
        ("zeros", "empty", 255, 0),
    ):
        record = filled(type_, around)
        holder = holder_of(record, about["path"])
        setattr(holder, name, value)
        seen |= {image: bytes(record).hex(), read: int(getattr(holder, name))}
    return seen


def answer_integer(value, about):
    return {"value": int(value) if hasattr(value, "__index__") else address(value)}


def answer_real(value, about):
    return {"value": float(value)}


def answer_text(value, about):
    if isinstance(value, str):
        value = value.encode(ENCODINGS[about["unit"]], "surrogatepass")
    return {"bytes": (value + bytes(about["unit"])).hex()}


def answer_image(value, about):
    return {"bytes": bytes(value).hex()}


def answer_slot(interface, about):
    return {"slot": method_of(interface, about["attribute"]).slot}


def method_of(interface, name):
    tables = (vars(base).get("_natives_", {}) for base in interface.__mro__)
    return next(table[name] for table in tables if name in table)


def answer(about):
    try:
        if about["form"] == "name":
            # Asking for a variable itself would load the library.
            return {} if about["name"] in dir(module_of(about)) else "it is missing"
        found = find(about)
        if "attribute" in about and about["form"] != "slot":
            found = getattr(found, about["attribute"])
        return globals()[f"answer_{about['form']}"](found, about)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def is_relayed(call):
    """Whether a callback is called through a Python function, which then calls C.

    That checks calls into Python too. It is not done with pointers, which ctypes might
    dereference.
    """
    values = [*call["arguments"], *filter(None, [call["result"]])]
    is_variadic = len(call["arguments"]) > call["fixed"]
    return not (
        is_variadic or sys.platform == "win32" or any(v["points"] for v in values)
    )


class Driver:
    """Makes raw calls.

    It passes plain Python numbers, so that the bindings alone decide their width.
    """

    def __init__(self, runner):
        self.runner = runner
        self.calls = runner.plan["details"]["calls"]
        self.uses = runner.plan["details"]["uses"]
        load(runner.plan["details"], runner.plan["library"])

    def __call__(self, number):
        call = self.calls[str(number)]
        self.module = module_of(call)
        result = call["result"]
        if call["how"] == "variable":
            found = find(call)
            if not call["unsized"]:
                require_pointer(
                    vars(type(found)).get("_declared_", type(found)), result
                )
            start = address(found) if call["unsized"] else ctypes.addressof(found)
            size = result["size"] if call["unsized"] else ctypes.sizeof(found)
            return self.runner.show(DRIVER, RESULT, start, size, ord("?"))
        if call["how"] == "constant":
            return self.show(bytes(ctypes.c_void_p(address(find(call)))))
        subject = int.from_bytes(self.make(SUBJECT), sys.byteorder)
        if call["how"] == "method":
            KEPT.append(find(call).from_raw(subject))
            function = getattr(KEPT[-1].raw, call["method"])
            routine = method_of(find(call), call["method"])
        elif call["how"] == "callback":
            function, routine = find(call)(subject), find(call)._prototype_
            if is_relayed(call):
                callee = function
                function = find(call)(lambda *values: callee(*values))
        else:
            function = getattr(getattr(self.module, call["raw"]), call["name"])
            routine = function.__self__
        require_signature(routine, call)
        arguments = [
            self.argument(self.make(at), about, at >= call["fixed"])
            for at, about in enumerate(call["arguments"])
        ]
        value = function(*arguments)
        if result:
            self.show(self.image(value, result))

    def make(self, position):
        image = self.runner.images[position]
        room = ctypes.create_string_buffer(len(image))
        self.runner.fill(DRIVER, position, room, len(image), ord("?"))
        return image

    def show(self, image):
        self.runner.show(DRIVER, RESULT, image, len(image), ord("?"))

    def ctype(self, about):
        runtime = self.module._rt
        names = {"_rt": runtime, "_api": runtime.api, "_c": ctypes, "_b": builtins}
        names |= {alias: import_module(name) for name, alias in self.uses.items()}
        return eval(about["type"], names)

    def argument(self, image, about, is_variadic):
        kind = about["kind"]
        if is_variadic or not kind:
            return self.ctype(about).from_buffer_copy(image)
        if kind == "f":
            return struct.unpack(FLOATS[len(image)], image)[0]
        return int.from_bytes(image, sys.byteorder, signed=kind == "i")

    def image(self, value, about):
        kind = about["kind"]
        if kind == "f":
            return struct.pack(FLOATS[about["size"]], value)
        if kind:
            return int(value).to_bytes(about["size"], sys.byteorder, signed=kind == "i")
        if about["points"]:
            # ctypes reads some pointers as text.
            if isinstance(value, (bytes, str)) and value in (b"A", "A"):
                return self.runner.images[RESULT]
            return bytes(ctypes.c_void_p(address(value)))
        type_ = self.ctype(about)
        return bytes(value if isinstance(value, type_) else type_(value))


make_driver = Driver

if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        asked = json.load(file)
    load(asked)
    print(
        json.dumps({n: answer(about) for n, about in asked["facts"].items()}),
        flush=True,
    )
    os._exit(0)
