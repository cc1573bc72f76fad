"""What calling conventions come to on each target."""

from bindsmith.model.api import Com
from bindsmith.model.items import Convention
from bindsmith.model.targets import Target


def effective_convention(convention: Convention, target: Target) -> str:
    """Equal for two conventions that call the same way on a target."""
    if convention == "system":
        convention = "microsoft" if target.windows else "c"
    if target.arch == "i686":
        return "c" if convention == "sysv" else convention
    if target.arch == "x86_64":
        native = "microsoft" if target.windows else "sysv"
        return (
            convention if convention in ("microsoft", "sysv", "vectorcall") else native
        )
    return "c"


def method_convention(com: Com) -> Convention:
    return "microsoft" if com == "microsoft" else "system"


def has_result_pointers(com: Com, target: Target) -> bool:
    """Whether a method returns a struct through a pointer after `this`."""
    return com == "microsoft" or (com == "target" and target.windows)


def effective_com(com: Com, target: Target, returns_structs: bool) -> tuple[str, bool]:
    """Equal for two values of `com` under which methods are called the same way."""
    convention = effective_convention(method_convention(com), target)
    return convention, returns_structs and has_result_pointers(com, target)
