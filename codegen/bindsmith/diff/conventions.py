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


def effective_com(com: Com, target: Target, returns_structs: bool) -> tuple[str, bool]:
    """The convention of methods, and whether results go through a pointer."""
    microsoft = com == "microsoft" or (com == "target" and target.windows)
    convention = effective_convention("microsoft" if microsoft else "system", target)
    return convention, microsoft and returns_structs
