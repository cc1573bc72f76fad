"""What each calling convention really means on a target."""

from bindsmith.model.api import Com
from bindsmith.model.items import Convention
from bindsmith.model.targets import Target


def effective_convention(convention: Convention, target: Target) -> str:
    """The convention that a target really uses. Two that call the same way give the same result."""
    if convention == "system":
        return target.system_convention
    if convention in target.other_conventions or convention == target.system_convention:
        return convention
    return target.c_convention


def method_convention(com: Com) -> Convention:
    return "microsoft" if com == "microsoft" else "system"


def has_result_pointers(com: Com, target: Target) -> bool:
    """Whether a method returns a struct through a pointer after `this`."""
    return (target.com if com == "target" else com) == "microsoft"


def effective_com(com: Com, target: Target, returns_structs: bool) -> tuple[str, bool]:
    """How methods are really called on a target.

    Two values of `com` that agree give the same result.
    """
    convention = effective_convention(method_convention(com), target)
    return convention, returns_structs and has_result_pointers(com, target)
