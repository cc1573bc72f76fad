"""What the runtime needs to know of a target."""


class Row:
    """The facts of one target. The defaults are the commonest, and serve an unknown target."""

    name = ""
    #: The selectors that match it in the `on` of a part or a layout.
    selectors = ""
    #: How to recognise the target at run time. An empty `libc` or `multiarch` matches any.
    platform = machines = libc = multiarch = ""
    pointer_size, byte_order = 8, "little"

    char_is_signed = wchar_is_signed = True
    int128_align, max_vector_align, va_list_words = 16, 0, 1
    #: The rules by which records are passed, and libffi's number for them.
    classifier, libffi_abi = "", 1
    com = "platform"

    def __init__(self, **facts: object) -> None:
        vars(self).update(facts)


UNKNOWN = Row()
