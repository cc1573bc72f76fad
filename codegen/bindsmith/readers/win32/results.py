"""Who owns a handle that a call gives, and how a call tells of failure.

The metadata says which function closes a kind of handle and which calls set the last
error, but not which calls make a handle or what they return on failure. So names decide.
"""

import re
from typing import NamedTuple

#: Whoever receives these frees them, by the rules of COM.
_ALWAYS_OWNED = ("SysFreeString", "WindowsDeleteString")
_MAKES = re.compile(
    r"Create|Open|Duplicate|Copy|Import|Generate|FindFirst|GetClassDevs"
    r"|^(Load(Packaged)?Library|RegConnect|RegisterEventSource|WSASocket|WSAAccept)"
    r"|^(socket|accept)$"
)
#: What these make is shared, or is closed by another function than its kind's.
_MAKES_OTHERWISE = re.compile(
    r"^(Eng|Cluster|DCI|Dde|Ssl|CreateIconFromResource|Create(Enh)?MetaFile)|Page"
)
#: A plain `HANDLE` stands for anything, and `CloseHandle` is only for these.
_MAKES_KERNEL_OBJECT = re.compile(
    r"((Create|Open|ReOpen)"
    r"(File|FileMapping|Event|Mutex|Semaphore|WaitableTimer|Thread|RemoteThread|Process"
    r"|(Process|Thread|Restricted)Token|JobObject|Mailslot|NamedPipe|Pipe|VirtualDisk"
    r"|Toolhelp32Snapshot|ConsoleScreenBuffer|MemoryResourceNotification|CommPort"
    r"|Transaction|TransactionManager|ResourceManager|Enlistment)"
    r"|DuplicateToken|LogonUser)(2|Ex|Numa|Transacted|ById|FromApp)*[AW]?"
)
#: These functions answer a question, so FALSE need not mean failure.
_QUESTION = re.compile(
    r"(^|Path|Rtl|Cert|Crypt)(Is|Has|Can|Are|Equal)[A-Z]|FileExists|^PeekMessage"
    r"|^Enum\w*Windows$|^GlobalUnlock$|^LocalUnlock$"
)
_NULL_IS_AN_ANSWER = re.compile(
    r"(Local|Global)Free|[TF]lsGetValue2?|(Get|Remove)Prop[AW]|FindWindow(Ex)?[AW]"
    r"|[GS]et(Parent|Focus|ActiveWindow|ClipboardViewer|Menu|Cursor)"
    r"|Get(Window|TopWindow|ClipboardOwner|OpenClipboardWindow)|Cert(Enum|Find)\w+"
)
_FAILS_WITH_MINUS_ONE = re.compile(r"GetMessage[AW]|GetStdHandle")


class Failure(NamedTuple):
    """How a call reports failure. The fields are those of `Function`."""

    last_error: bool = True
    status: bool = False
    fails_with: tuple[int, ...] = ()


NO_LAST_ERROR = Failure(last_error=False)


def gives_ownership(function: str, destructor: str) -> bool:
    """Whether the caller is to call `destructor`. A method has no `function` name here.

    Closing wrongly is worse than leaking, so what is not clearly made is borrowed.
    """
    if destructor in _ALWAYS_OWNED:
        return True
    if destructor == "CloseHandle":
        return bool(_MAKES_KERNEL_OBJECT.fullmatch(function))
    return bool(_MAKES.search(function)) and not _MAKES_OTHERWISE.search(function)


def may_return_its_argument(destructor: str) -> bool:
    """Whether a result that equals an argument is that argument, and so has an owner.

    An equal string is another reference to it, and a kernel handle is always new.
    """
    return destructor not in ("", "CloseHandle", *_ALWAYS_OWNED)


def failure_of(function: str, returns: str, has_outputs: bool) -> Failure:
    """How a function that sets the last error fails. `returns` names its result's type."""
    if returns in ("BOOL", "HANDLE") and _FAILS_WITH_MINUS_ONE.fullmatch(function):
        return Failure(fails_with=(-1,))
    if returns in ("BOOL", "BOOLEAN"):
        return Failure(status=has_outputs or not _QUESTION.search(function))
    # Any function with `last_error` that returns null would seem to have failed.
    return Failure(last_error=not _NULL_IS_AN_ANSWER.fullmatch(function))
