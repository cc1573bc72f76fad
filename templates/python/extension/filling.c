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

/* Allocates the buffer, and gives each element its defaults. */
BS_HELPER bool bs_make_room(bs_filling *filling, const bs_cached *cached, int64_t room)
{
    Py_CLEAR(filling->memory);
    filling->address = NULL;
    if (room < 0 || !cached->width || room > PY_SSIZE_T_MAX / cached->width || cached->align > 8)
        return false;
    filling->room = filling->count = (Py_ssize_t)room;
    if (!room)
        return true;
    if (!(filling->memory = PyByteArray_FromStringAndSize(NULL, filling->room * cached->width)))
        return bs_decline();
    char *memory = filling->address = PyByteArray_AsString(filling->memory);
    memset(memory, 0, (size_t)(filling->room * cached->width));
    for (Py_ssize_t i = 0; cached->data_size && i < filling->room; i++)
        memcpy(memory + i * cached->width, cached->data, (size_t)cached->data_size);
    return true;
}

/* Whether text fills the whole buffer, and so may have been cut to make room for its NUL. */
BS_HELPER bool bs_may_be_cut(const bs_filling *filling, Py_ssize_t width)
{
    for (Py_ssize_t i = 0; i < filling->room - 1; i++)
        if (!bs_word_at((const char *)filling->address + i * width, width))
            return false;
    return filling->room > 0;
}

/* Takes the count that a call gave. If the buffer was too small, grows it and returns false.
 * If it cannot, it sets `*is_stuck`, and the wrapper starts again, since the call may be
 * repeated. */
BS_HELPER bool bs_is_filled(
    bs_filling *filling, const bs_cached *cached, int flags, int64_t count, bool is_incomplete, bool *is_stuck)
{
    int64_t scale = flags & BS_IN_BYTES ? cached->width : 1, room = 0;
    if (!is_incomplete || !filling->room) {
        if (count < 0 || count > PY_SSIZE_T_MAX || count == UINT32_MAX)
            return filling->count = -1, true;
        room = count / scale + (count % scale != 0);
        bool is_cut = flags & BS_HOLDS_TEXT && room == filling->room && bs_may_be_cut(filling, cached->width);
        if (room <= filling->room && !is_cut)
            return filling->count = (Py_ssize_t)(count / scale), true;
        room += flags & BS_HOLDS_TEXT && room < INT64_MAX;
    }
    if (*is_stuck || ++filling->calls == BS_MOST_CALLS || !bs_make_room(filling, cached, room))
        *is_stuck = true;
    return false;
}

/* The buffer's capacity, in the callee's units. */
BS_INLINE Py_ssize_t bs_room(const bs_filling *filling, const bs_cached *cached, int flags)
{
    return filling->room * (flags & BS_IN_BYTES ? cached->width : 1);
}

/* The runtime's `Filling` of the same memory. */
BS_HELPER PyObject *bs_from_filling(const bs_filling *filling, const bs_cached *cached)
{
    return PyObject_CallFunction(cached->helper, "On", filling->memory ? filling->memory : Py_None, filling->count);
}

BS_HELPER PyObject *bs_number_at(const char *memory, const bs_cached *cached)
{
    uint64_t word = bs_word_at(memory, cached->width), sign = UINT64_C(1) << (8 * cached->width - 1);
    if (cached->code < 'a')
        return PyLong_FromUnsignedLongLong(word);
    return PyLong_FromLongLong((long long)((word ^ sign) - sign));
}

/* The buffer as a result. Bytes, integers, enums and handles are made here, and all else in
 * Python. */
BS_HELPER PyObject *bs_elements(const bs_filling *filling, const bs_cached *cached)
{
    if (filling->count >= 0 && cached->takes_bytes)
        return PyBytes_FromStringAndSize(filling->address, filling->count);
    if (filling->count < 0 || !cached->code) {
        PyObject *whole = bs_from_filling(filling, cached);
        PyObject *result = whole ? PyObject_CallMethod(whole, "result", NULL) : NULL;
        Py_XDECREF(whole);
        return result;
    }
    PyObject *list = PyList_New(filling->count);
    for (Py_ssize_t i = 0; list && i < filling->count; i++) {
        PyObject *element = bs_number_at((const char *)filling->address + i * cached->width, cached);
        if (cached->type != Py_None)
            element = bs_named(cached, element);
        if (!element || PyList_SetItem(list, i, element) < 0)
            Py_CLEAR(list);
    }
    return list;
}
