"""A back end turns a checked API into files to render. Each is imported when asked for."""

from importlib import import_module

from bindsmith.backends.package import Package, Plan

LANGUAGES = ("rust", "c", "python")
DEFAULT_LANGUAGES = ("rust", "c", "python")


def plan(language: str, package: Package) -> Plan:
    result: Plan = import_module(f"bindsmith.backends.{language}").plan(package)
    return result
