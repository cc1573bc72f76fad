"""The resolved model as plain data, for plug-ins and for the files that users add.

The data is the metadata format, with layouts and call plans added. docs/extending.md promises to
keep this data stable, which leaves the model itself free to change.
"""

from msgspec.structs import replace

from bindsmith.backends.package import Package
from bindsmith.backends.plain_plans import Data, plain_plan
from bindsmith.model.folders import seen_from
from bindsmith.model.items import Function, Handle, Interface, Item, Record, Routine
from bindsmith.model.targets import Targets
from bindsmith.readers.native.docs import with_short_docs
from bindsmith.readers.native.format import HEADER, SECTIONS, section_of
from bindsmith.readers.native.writer import document_of, sections_of


def plain_view(package: Package) -> Data:
    folders = package.whole.include_dirs
    folders = seen_from(package.out, folders) if package.out else folders
    header = replace(package.whole, items=(), include_dirs=folders)
    document = with_short_docs(document_of(header))
    items = [_item(item, package) for item in package.whole.items]
    return {key: document[key] for key in HEADER if key in document} | {"items": items}


def _item(item: Item, package: Package) -> Data:
    section = section_of(item)
    written = sections_of([item], package.index)[section]
    keys = SECTIONS[section].shape.long_form(written)[item.name]
    data: Data = {"section": section, "module": item.module, "name": item.name} | keys
    targets = package.targets_of(item)
    if type(item) is Record:
        data["layout"] = _layout(item, targets, package)
    elif type(item) is Function:
        data["plans"] = _plans(item, targets, package)
    elif type(item) is Handle and item.name in package.index.object_names:
        data["members"] = _members(item, package)
    elif type(item) is Interface:
        for method, own in zip(item.methods, data.get("methods", ()), strict=True):
            own["plans"] = _plans(method, targets, package)
    return data


def _members(handle: Handle, package: Package) -> list[Data]:
    members: dict[str, Data] = {}
    for member in () if package.raw else package.model.members[handle.name]:
        data: Data = {"name": member.name, "function": member.function.name}
        if member.receiver is not None:
            data["receiver"] = member.function.params[member.receiver].name
        members.setdefault(member.name, data)
    return list(members.values())


def _layout(record: Record, targets: Targets, package: Package) -> Data:
    layouts = {target: package.model.layout_of(record, target) for target in targets}
    return {
        target.name: {
            "size": layout.size,
            "align": layout.align,
            "bit_offsets": list(layout.bit_offsets),
        }
        for target, layout in layouts.items()
    }


def _plans(routine: Routine, targets: Targets, package: Package) -> list[Data]:
    """Each distinct plan of a routine, with the names of the targets that have it."""
    plans: list[tuple[Data, list[str]]] = []
    last, data = None, {}
    for target in targets:
        variant = package.model.variant_of(routine, target)
        # A destructor that a target lacks cannot be called there.
        plan = package.plan_of(variant, (target,), lambda _: True)
        if plan != last:
            last, data = plan, plain_plan(plan)
        if names := next((names for known, names in plans if known == data), None):
            names.append(target.name)
        else:
            plans.append((data, [target.name]))
    return [{"targets": names} | data for data, names in plans]
