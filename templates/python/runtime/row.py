"""What the runtime needs to know of a target."""


class Row:
    """One target. The defaults are the commonest facts, and serve one that is unknown."""

    name = ""
    #: The words that pick it, in the `on` of a part or a layout.
    selectors = ""
    #: How an interpreter knows that it runs there. An empty `libc` or `multiarch` is any.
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
