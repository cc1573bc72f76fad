/* Buffers that a call fills. They grow as the runtime's `Filling` does. */

typedef struct {
    /* A bytearray, or NULL while there is no room. */
    PyObject *memory;
    void *address;
    /* In elements. The count is negative if the library gave none. */
    Py_ssize_t room, count;
    int calls;
} bs_filling;

enum { BS_MOST_CALLS = 64 };

/* Makes room for elements that have their defaults. */
BS_HELPER bool bs_make_room(bs_filling *filling, const bs_slot *slot, int64_t room)
{
    Py_CLEAR(filling->memory);
    filling->address = NULL;
    if (room < 0 || !slot->width || room > PY_SSIZE_T_MAX / slot->width || slot->align > 8)
        return false;
    filling->room = filling->count = (Py_ssize_t)room;
    if (!room)
        return true;
    if (!(filling->memory = PyByteArray_FromStringAndSize(NULL, filling->room * slot->width)))
        return bs_decline();
    char *memory = filling->address = PyByteArray_AsString(filling->memory);
    memset(memory, 0, (size_t)(filling->room * slot->width));
    for (Py_ssize_t i = 0; slot->data_size && i < filling->room; i++)
        memcpy(memory + i * slot->width, slot->data, (size_t)slot->data_size);
    return true;
}

/* Whether text takes all the room. Its count may have left the NUL out. */
BS_HELPER bool bs_may_be_cut(const bs_filling *filling, Py_ssize_t width)
{
    for (Py_ssize_t i = 0; i < filling->room - 1; i++)
        if (!bs_word_at((const char *)filling->address + i * width, width))
            return false;
    return filling->room > 0;
}

/* Takes a call's answer. If that was not the whole of it, gets ready for the next call.
 * Such a call may be repeated, so with `*is_stuck` the wrapper starts again. */
BS_HELPER bool bs_is_filled(
    bs_filling *filling, const bs_slot *slot, int flags, int64_t count, bool is_incomplete, bool *is_stuck)
{
    int64_t scale = flags & BS_IN_BYTES ? slot->width : 1, room = 0;
    if (!is_incomplete || !filling->room) {
        if (count < 0 || count > PY_SSIZE_T_MAX || count == UINT32_MAX)
            return filling->count = -1, true;
        room = count / scale + (count % scale != 0);
        bool is_cut = flags & BS_HOLDS_TEXT && room == filling->room && bs_may_be_cut(filling, slot->width);
        if (room <= filling->room && !is_cut)
            return filling->count = (Py_ssize_t)(count / scale), true;
        room += flags & BS_HOLDS_TEXT && room < INT64_MAX;
    }
    if (*is_stuck || ++filling->calls == BS_MOST_CALLS || !bs_make_room(filling, slot, room))
        *is_stuck = true;
    return false;
}

/* The room that there is, in the callee's units. */
BS_INLINE Py_ssize_t bs_room(const bs_filling *filling, const bs_slot *slot, int flags)
{
    return filling->room * (flags & BS_IN_BYTES ? slot->width : 1);
}

/* The runtime's `Filling` of the same memory. */
BS_HELPER PyObject *bs_from_filling(const bs_filling *filling, const bs_slot *slot)
{
    return PyObject_CallFunction(slot->helper, "On", filling->memory ? filling->memory : Py_None, filling->count);
}

BS_HELPER PyObject *bs_number_at(const char *memory, const bs_slot *slot)
{
    uint64_t word = bs_word_at(memory, slot->width), sign = UINT64_C(1) << (8 * slot->width - 1);
    if (slot->code < 'a')
        return PyLong_FromUnsignedLongLong(word);
    return PyLong_FromLongLong((long long)((word ^ sign) - sign));
}

/* What the user gets. Bytes, integers, enums and handles are made here, and all else in Python. */
BS_HELPER PyObject *bs_elements(const bs_filling *filling, const bs_slot *slot)
{
    if (filling->count >= 0 && slot->takes_bytes)
        return PyBytes_FromStringAndSize(filling->address, filling->count);
    if (filling->count < 0 || !slot->code) {
        PyObject *whole = bs_from_filling(filling, slot);
        PyObject *result = whole ? PyObject_CallMethod(whole, "result", NULL) : NULL;
        Py_XDECREF(whole);
        return result;
    }
    PyObject *list = PyList_New(filling->count);
    for (Py_ssize_t i = 0; list && i < filling->count; i++) {
        PyObject *element = bs_number_at((const char *)filling->address + i * slot->width, slot);
        if (slot->type != Py_None)
            element = bs_named(slot, element);
        if (!element || PyList_SetItem(list, i, element) < 0)
            Py_CLEAR(list);
    }
    return list;
}
