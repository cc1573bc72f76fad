"""Small namespaces in win32json's shapes."""

import json

from bindsmith.model.diagnostics import Log
from bindsmith.passes.check import check
from bindsmith.passes.coverage import optional_targets, undefined_on, without_undefined
from bindsmith.readers import Request
from bindsmith.readers.win32json import read

GUID = "0C2F6E8D-7D3A-4F60-9A41-5B1E0C527B13"


def kind(kind_, name, **keys):
    return {"Name": name, "Kind": kind_, **keys}


def native(name):
    return kind("Native", name)


def ref(name, api="Main", target="Default"):
    return kind("ApiRef", name, TargetKind=target, Api=api, Parents=[])


def pointer(child):
    return {"Kind": "PointerTo", "Child": child}


def several(child, index=-1, count=-1):
    counts = {"CountParamIndex": index, "CountConst": count}
    return {"Kind": "LPArray", "Child": child, **counts}


def slot(name, type_, *attrs):
    return {"Name": name, "Type": type_, "Attrs": attrs}


def struct(name, *fields, nested=(), kind_="Struct", **keys):
    return kind(kind_, name, Fields=fields, NestedTypes=nested, **keys)


def typedef(name, type_, **keys):
    return kind("NativeTypedef", name, Def=type_, **keys)


def constant(name, type_, value):
    return {"Name": name, "Type": type_, "Value": value}


def function(name, *params, **keys):
    usual = {"DllImport": "main.dll", "ReturnType": native("Void")}
    return {"Name": name, "Params": params, **usual, **keys}


def write(folder, name="Main", constants=(), types=(), functions=(), aliases=()):
    keys = {"Constants": constants, "Types": types, "Functions": functions}
    path = folder / f"{name}.json"
    path.write_text(json.dumps({**keys, "UnicodeAliases": aliases}, indent=1))
    return path


def checked(path, *wanted):
    log = Log()
    api = read([path], Request(wanted=wanted), log)
    # As in any command, a target that the data has no definitions for is dropped.
    lacking = undefined_on(api, optional_targets(api, ()))
    api = check(without_undefined(api, lacking, log), log)
    log.stop_on_errors()
    return api


def by_name(path, *wanted):
    return {item.name: item for item in checked(path, *wanted).items}
