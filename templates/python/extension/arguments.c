/* Converts arguments. Each function takes the usual kinds of value, and returns false for any
 * other. It accepts nothing that the wrapper refuses, and gives C what the wrapper would. */

enum {
    BS_OPTIONAL = 1 << 0,    /* It may be None. */
    BS_READ_ONLY = 1 << 1,   /* C neither writes to the memory nor keeps it. */
    BS_NO_NUL = 1 << 2,      /* Bytes must have no NUL. */
    BS_NOT_EMPTY = 1 << 3,   /* It refers to one value. */
    BS_OPAQUE = 1 << 4,      /* Only the library makes what it points at. */
    BS_RECORD_ONLY = 1 << 5, /* C may copy pointers from it or into it. */
    BS_SLICE = 1 << 6,       /* Its length must be known. */
    BS_IN_BYTES = 1 << 7,    /* C wants that length in bytes. */
    BS_HOLDS_TEXT = 1 << 8,  /* C fills it with text. */
};

BS_INLINE bool bs_is(PyObject *value, PyObject *type)
{
    return (PyObject *)Py_TYPE(value) == type;
}

/* Whether an attribute is this very object. */
BS_HELPER bool bs_has(PyObject *holder, PyObject *name, PyObject *wanted)
{
    PyObject *found = PyObject_GetAttr(holder, name);
    if (!found)
        return bs_decline();
    Py_DECREF(found);
    return found == wanted;
}

BS_HELPER bool bs_large_unsigned(PyObject *value, uint64_t *number)
{
    *number = PyLong_AsUnsignedLongLong(value);
    return *number != UINT64_MAX || !PyErr_Occurred() || bs_decline();
}

/* Converts an integer that fits `size` bytes as signed, as unsigned, or as either. */
BS_INLINE bool bs_integer(PyObject *value, size_t size, bool with_sign, bool without, uint64_t *number)
{
    if (!PyLong_CheckExact(value) && !PyLong_Check(value))
        return false;
    int overflow;
    long long found = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (overflow)
        return without && size == 8 && bs_large_unsigned(value, number);
    *number = (uint64_t)found;
    uint64_t greatest = UINT64_MAX >> (64 - 8 * size);
    if (found < 0)
        return with_sign && ~*number <= greatest / 2;
    return *number <= (without ? greatest : greatest / 2);
}

#define bs_signed(value, type, number) bs_integer(value, sizeof(type), true, false, number)
#define bs_unsigned(value, type, number) bs_integer(value, sizeof(type), false, true, number)
#define bs_pattern(value, type, number) bs_integer(value, sizeof(type), true, true, number)

BS_INLINE bool bs_char(PyObject *value, uint64_t *number)
{
    if (!PyBytes_CheckExact(value) || PyBytes_Size(value) != 1)
        return bs_pattern(value, char, number);
    *number = (unsigned char)*PyBytes_AsString(value);
    return true;
}

BS_INLINE bool bs_bool(PyObject *value, uint64_t *number)
{
    *number = value == Py_True;
    return value == Py_True || value == Py_False;
}

BS_INLINE bool bs_float(PyObject *value, double *number)
{
    if (PyFloat_CheckExact(value)) {
        *number = PyFloat_AsDouble(value);
        return true;
    }
    if (!PyLong_CheckExact(value))
        return false;
    *number = PyLong_AsDouble(value);
    return *number != -1 || !PyErr_Occurred() || bs_decline();
}

BS_INLINE uint64_t bs_word_at(const void *memory, Py_ssize_t width)
{
    union { uint8_t u8; uint16_t u16; uint32_t u32; uint64_t u64; } word;
    switch (width) {
    case 1: return memcpy(&word, memory, 1), word.u8;
    case 2: return memcpy(&word, memory, 2), word.u16;
    case 4: return memcpy(&word, memory, 4), word.u32;
    default: return memcpy(&word, memory, 8), word.u64;
    }
}

/* The number in a handle or a pointer. */
BS_INLINE bool bs_word(PyObject *value, Py_ssize_t width, uint64_t *number)
{
    void *memory = NULL;
    return bs_memory(value, &memory) && (*number = bs_word_at(memory, width), true);
}

/* Whether an `Owned` is open. With `use`, it cannot be closed until `bs_end_use`. */
BS_HELPER bool bs_is_open(PyObject *owned, PyObject **use)
{
    PyObject *resource = PyObject_GetAttr(owned, bs.resource);
    if (!resource)
        return bs_decline();
    if (use && (!(*use = PyObject_GetAttr(resource, bs.calls)) || PyList_Append(*use, Py_None) < 0))
        Py_CLEAR(*use);
    bool is_open = use && !*use ? bs_decline() : bs_has(resource, bs.is_open, Py_True);
    Py_DECREF(resource);
    return is_open;
}

BS_INLINE void bs_end_use(PyObject *use)
{
    if (use) {
        Py_ssize_t count = PyList_Size(use);
        PyList_SetSlice(use, count - 1, count, NULL);
        Py_DECREF(use);
    }
}

BS_INLINE bool bs_is_valid(uint64_t handle, const bs_cached *cached)
{
    for (Py_ssize_t at = 0; at < cached->data_size; at += 8)
        if (handle == bs_word_at(cached->data + at, 8))
            return false;
    return true;
}

/* Converts a handle. `use` is given for an object. An invalid handle is left to the wrapper,
 * which may refuse it, and so is a plain number or an unowned null for an object. */
BS_HELPER bool bs_handle(PyObject *value, const bs_cached *cached, int flags, uint64_t *number, PyObject **use)
{
    bool is_owned = bs_is(value, cached->owned);
    if (value == Py_None)
        return *number = 0, flags & BS_OPTIONAL;
    if (PyLong_CheckExact(value))
        return !use && bs_integer(value, (size_t)cached->width, true, true, number);
    if (!is_owned && !bs_is(value, cached->type)) {
        PyObject *kind = PyObject_GetItem(cached->helper, (PyObject *)Py_TYPE(value));
        Py_XDECREF(kind);
        if (kind != Py_True && kind != Py_False)
            return bs_decline();
        is_owned = kind == Py_True;
    }
    if ((is_owned && !bs_is_open(value, use)) || !bs_word(value, cached->width, number))
        return false;
    return bs_is_valid(*number, cached) && (is_owned || !use || *number);
}

BS_INLINE bool bs_record(PyObject *value, const bs_cached *cached, void *copy, size_t size)
{
    void *memory = NULL;
    if (!bs_is(value, cached->type) || cached->width != (Py_ssize_t)size || !bs_memory(value, &memory))
        return false;
    memcpy(copy, memory, size);
    return true;
}

/* Memory that C may use until `bs_end_loan`. */
typedef struct {
    void *address;
    Py_ssize_t count, size;
    bool is_absent;
    void *copy;
    /* The records that were copied, which own what the copies point at. */
    PyObject *originals;
    Py_buffer view;
} bs_loan;

BS_INLINE void bs_start_loan(bs_loan *loan)
{
    loan->address = loan->copy = loan->view.obj = loan->originals = NULL;
    loan->count = loan->size = 0;
    loan->is_absent = false;
}

BS_INLINE void bs_end_loan(bs_loan *loan)
{
    if (loan->view.obj)
        PyBuffer_Release(&loan->view);
    if (loan->copy) {
        PyMem_Free(loan->copy);
        Py_XDECREF(loan->originals);
    }
}

/* Gives the loan new, zeroed memory, with one spare element after the last. */
BS_HELPER bool bs_allocate(bs_loan *loan, Py_ssize_t count, Py_ssize_t width)
{
    loan->address = loan->copy = PyMem_Calloc((size_t)count + 1, (size_t)width);
    loan->count = count;
    loan->size = count * width;
    return loan->copy != NULL;
}

BS_INLINE bool bs_lend_bytes(PyObject *value, bs_loan *loan)
{
    char *data;
    PyBytes_AsStringAndSize(value, &data, &loan->size);
    loan->address = data;
    loan->count = loan->size;
    return true;
}

BS_HELPER bool bs_lend_utf8(PyObject *value, bs_loan *loan)
{
    loan->address = (void *)PyUnicode_AsUTF8AndSize(value, &loan->size);
    loan->count = loan->size;
    return loan->address || bs_decline();
}

BS_HELPER bool bs_lend_buffer(PyObject *value, const bs_cached *cached, int flags, bs_loan *loan)
{
    Py_buffer *view = &loan->view;
    if (PyObject_GetBuffer(value, view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0)
        return view->obj = NULL, bs_decline();
    if (PyByteArray_CheckExact(value)) {
        if (!cached->takes_bytes)
            return false;
    } else if (!view->format || strlen(view->format) != 1 || !strchr(cached->formats, *view->format)) {
        return false;
    } else if (view->itemsize != cached->width && cached->span != Py_None) {
        return false;
    }
    loan->address = view->buf;
    loan->size = view->len;
    loan->count = view->len / cached->width;
    return (!view->readonly || flags & BS_READ_ONLY) && (uintptr_t)view->buf % (size_t)cached->align == 0;
}

BS_INLINE void bs_put_word(void *memory, Py_ssize_t width, uint64_t number)
{
    switch (width) {
    case 1: *(uint8_t *)memory = (uint8_t)number; break;
    case 2: *(uint16_t *)memory = (uint16_t)number; break;
    case 4: *(uint32_t *)memory = (uint32_t)number; break;
    default: *(uint64_t *)memory = number;
    }
}

/* Copies a list of records, or of valid handles, that are all exactly of the cached class. */
BS_HELPER bool bs_lend_values(PyObject *list, const bs_cached *cached, bs_loan *loan)
{
    if (cached->align > 8 || !bs_allocate(loan, PyList_Size(list), cached->width))
        return false;
    /* Another thread, or a callback, may empty the list during the call. */
    if (!(loan->originals = PyList_AsTuple(list)) || PyTuple_Size(loan->originals) != loan->count)
        return bs_decline();
    for (Py_ssize_t i = 0; i < loan->count; i++) {
        char *copy = (char *)loan->copy + i * cached->width;
        if (!bs_record(PyTuple_GetItem(loan->originals, i), cached, copy, (size_t)cached->width))
            return false;
        if (cached->data_size && !bs_is_valid(bs_word_at(copy, cached->width), cached))
            return false;
    }
    return true;
}

BS_HELPER bool bs_lend_numbers(PyObject *list, const bs_cached *cached, bs_loan *loan)
{
    if (!bs_allocate(loan, PyList_Size(list), cached->width))
        return false;
    bool is_signed = cached->code >= 'a';
    for (Py_ssize_t i = 0; i < loan->count; i++) {
        PyObject *item = PyList_GetItem(list, i);
        uint64_t number = 0;
        double real = 0;
        if (cached->code == 'f' || cached->code == 'd') {
            if (!bs_float(item, &real))
                return false;
        } else if (!bs_integer(item, (size_t)cached->width, is_signed, !is_signed, &number)) {
            return false;
        }
        if (cached->code == 'f') ((float *)loan->copy)[i] = (float)real;
        else if (cached->code == 'd') ((double *)loan->copy)[i] = real;
        else bs_put_word((char *)loan->copy + i * cached->width, cached->width, number);
    }
    return true;
}

/* Lends a pointer that the library gave. A `void*`, which has no `span`, takes an integer too. */
BS_HELPER bool bs_lend_address(PyObject *value, const bs_cached *cached, int flags, bs_loan *loan)
{
    uint64_t number = 0;
    if (PyLong_CheckExact(value)) {
        if (cached->span != Py_None || flags & BS_NOT_EMPTY || !bs_pattern(value, void *, &number))
            return false;
    } else {
        bool is_usable = bs_is(value, cached->owned) ? bs_is_open(value, NULL)
            : flags & BS_OPAQUE || (bs_has(value, bs.loan, Py_None) && bs_has(value, bs.span_count, Py_None));
        if (!is_usable || !bs_word(value, sizeof(void *), &number))
            return false;
    }
    loan->address = (void *)(uintptr_t)number;
    return number || flags & BS_OPTIONAL;
}

BS_HELPER bool bs_other_pointer(PyObject *value, const bs_cached *cached, int flags, bs_loan *loan)
{
    if (value == Py_None)
        return loan->is_absent = true, flags & (BS_OPTIONAL | BS_SLICE);
    if (flags & BS_RECORD_ONLY)
        return false;
    if (bs_is(value, cached->span) || bs_is(value, cached->owned) || PyLong_CheckExact(value))
        return !(flags & BS_SLICE) && bs_lend_address(value, cached, flags, loan);
    bool is_lent;
    if (PyList_CheckExact(value) && cached->code)
        is_lent = flags & BS_READ_ONLY && bs_lend_numbers(value, cached, loan);
    else if (PyList_CheckExact(value))
        is_lent = flags & BS_READ_ONLY && flags & BS_SLICE && cached->type != Py_None && bs_lend_values(value, cached, loan);
    else if (PyUnicode_CheckExact(value))
        is_lent = flags & BS_READ_ONLY && cached->takes_bytes && bs_lend_utf8(value, loan);
    else if (PySet_Contains(cached->helper, (PyObject *)Py_TYPE(value)) > 0)
        is_lent = bs_lend_buffer(value, cached, flags, loan);
    else
        return bs_decline();
    return is_lent && (loan->count || !(flags & BS_NOT_EMPTY));
}

BS_INLINE bool bs_pointer(PyObject *value, const bs_cached *cached, int flags, bs_loan *loan)
{
    if (bs_is(value, cached->type)) {
        loan->count = 1;
        loan->size = cached->width;
        return bs_memory(value, &loan->address)
            && (cached->align <= 8 || (uintptr_t)loan->address % (size_t)cached->align == 0);
    }
    if (flags & BS_READ_ONLY && PyBytes_CheckExact(value) && cached->takes_bytes)
        return bs_lend_bytes(value, loan) && (loan->count || !(flags & BS_NOT_EMPTY));
    return bs_other_pointer(value, cached, flags, loan);
}

/* A copy of text in UTF-16 or UTF-32. Lone surrogates pass as they are. */
BS_HELPER bool bs_lend_wide_text(PyObject *value, Py_ssize_t width, bs_loan *loan)
{
    Py_ssize_t length = PyUnicode_GetLength(value), count = 0;
    Py_UCS4 *points = PyUnicode_AsUCS4Copy(value);
    if (!points)
        return bs_decline();
    bool is_fine = bs_allocate(loan, length, 4);
    for (Py_ssize_t i = 0; is_fine && i < length; i++) {
        Py_UCS4 point = points[i];
        uint16_t *units = loan->copy;
        is_fine = point != 0;
        if (width == 4) {
            ((uint32_t *)loan->copy)[i] = point;
        } else if (point > 0xFFFF) {
            units[count++] = (uint16_t)(0xD800 + ((point - 0x10000) >> 10));
            units[count++] = (uint16_t)(0xDC00 + (point & 0x3FF));
        } else {
            units[count++] = (uint16_t)point;
        }
    }
    PyMem_Free(points);
    return is_fine;
}

BS_HELPER bool bs_text(PyObject *value, const bs_cached *cached, int flags, bs_loan *loan)
{
    if (value == Py_None)
        return flags & BS_OPTIONAL;
    if (cached->width > 1)
        return PyUnicode_CheckExact(value) && bs_lend_wide_text(value, cached->width, loan);
    if (PyUnicode_CheckExact(value)) {
        if (!bs_lend_utf8(value, loan))
            return false;
        flags |= BS_NO_NUL;
    } else if (!PyBytes_CheckExact(value) || !(flags & BS_READ_ONLY) || !bs_lend_bytes(value, loan)) {
        return false;
    }
    const char *text = loan->address;
    if (flags & BS_NO_NUL && memchr(text, 0, (size_t)loan->size))
        return false;
    return flags & BS_READ_ONLY
        || (bs_allocate(loan, loan->count, 1) && (memcpy(loan->copy, text, (size_t)loan->size), true));
}

BS_INLINE bool bs_has_count(const bs_loan *loan, int flags, Py_ssize_t count)
{
    return loan->count == count || (loan->is_absent && flags & BS_OPTIONAL);
}

BS_INLINE bool bs_has_at_least(const bs_loan *loan, int flags, int64_t count)
{
    return count >= 0 && (loan->count >= count || (loan->is_absent && flags & BS_OPTIONAL));
}

/* Whether a slice agrees with `*length`, which is negative until the first slice sets it. */
BS_INLINE bool bs_agrees(const bs_loan *loan, int flags, Py_ssize_t *length)
{
    Py_ssize_t own = flags & BS_IN_BYTES ? loan->size : loan->count;
    if (loan->is_absent && flags & BS_OPTIONAL)
        return true;
    if (*length >= 0 && *length != own)
        return false;
    *length = own;
    return true;
}

BS_INLINE bool bs_length_fits(Py_ssize_t *length, size_t size, bool is_signed)
{
    *length = *length < 0 ? 0 : *length;
    return (uint64_t)*length <= UINT64_MAX >> (64 - 8 * size + is_signed);
}

BS_INLINE bool bs_are_apart(const bs_loan *one, const bs_loan *other)
{
    uintptr_t first = (uintptr_t)one->address, second = (uintptr_t)other->address;
    return first + (size_t)one->size <= second || second + (size_t)other->size <= first;
}

BS_HELPER bool bs_size_attribute(PyObject *holder, PyObject *name, Py_ssize_t *size)
{
    PyObject *found = PyObject_GetAttr(holder, name);
    *size = found ? PyLong_AsSsize_t(found) : -1;
    Py_XDECREF(found);
    return *size >= 0 || bs_decline();
}

/* A pointer in a record, and the field that has its length. A cache entry's `data` lists these. */
typedef struct { int64_t offset, length_offset, length_width, width, scale; } bs_counted;

/* Whether a pointer is null, or is at the start of a loan that has room for its length. */
BS_HELPER bool bs_is_within_loan(PyObject *table, const char *record, const bs_counted *field)
{
    uint64_t start = bs_word_at(record + field->offset, sizeof(void *));
    if (!start || !field->width)
        return !start;
    uint64_t stated = bs_word_at(record + field->length_offset, (Py_ssize_t)field->length_width);
    PyObject *key = PyDict_CheckExact(table) ? PyLong_FromVoidPtr((void *)(record + field->offset)) : NULL;
    PyObject *loan = key ? Py_XNewRef(PyDict_GetItemWithError(table, key)) : NULL;
    Py_ssize_t count = 0, width = 0;
    void *memory = NULL;
    bool is_within = loan && bs_size_attribute(loan, bs.count, &count)
        && bs_size_attribute(loan, bs.width, &width) && bs_memory_by_buffer(loan, &memory)
        && (uintptr_t)memory == start && !(stated >> (8 * field->length_width - 1))
        && stated <= (uint64_t)(count * width / field->width * field->scale);
    Py_XDECREF(key);
    Py_XDECREF(loan);
    return is_within || bs_decline();
}

/* Whether every length in a record fits its memory. Python decides the hard cases. */
BS_HELPER bool bs_lengths_hold(PyObject *value, const bs_cached *cached)
{
    void *record = NULL;
    if (value == Py_None)
        return true;
    if (PyList_CheckExact(value)) {
        bool holds = true;
        for (Py_ssize_t i = 0; holds && i < PyList_Size(value); i++) {
            PyObject *item = Py_NewRef(PyList_GetItem(value, i));
            holds = bs_is(item, cached->type) && bs_lengths_hold(item, cached);
            Py_DECREF(item);
        }
        return holds;
    }
    if (cached->data_size && bs_is(value, cached->type) && bs_has(value, bs.base, Py_None)
        && bs_memory(value, &record)) {
        PyObject *table = PyObject_GetAttr(value, bs.objects);
        bool holds = table != NULL;
        for (Py_ssize_t at = 0; holds && at < cached->data_size; at += (Py_ssize_t)sizeof(bs_counted)) {
            bs_counted field;
            holds = bs_is_within_loan(table, record, memcpy(&field, cached->data + at, sizeof field));
        }
        Py_XDECREF(table);
        if (holds)
            return true;
    }
    PyObject *done = PyErr_Occurred() ? NULL : PyObject_CallFunctionObjArgs(cached->helper, value, NULL);
    Py_XDECREF(done);
    return done || bs_decline();
}

/* Converts a Python integer to an address, and steals the reference. */
BS_INLINE bool bs_take_address(PyObject *number, void **address)
{
    if (!number)
        return bs_decline();
    *address = PyLong_AsVoidPtr(number);
    Py_DECREF(number);
    return *address || bs_decline();
}

/* The address of an object that is native, and is not released. */
BS_INLINE bool bs_object(PyObject *value, const bs_cached *cached, void **address)
{
    bool is_native = bs_is(value, cached->type)
        || (PyType_IsSubtype(Py_TYPE(value), (PyTypeObject *)cached->type) && bs_has(value, bs.faces, Py_None));
    return is_native && bs_take_address(PyObject_GetAttr(value, bs.this_), address);
}

BS_INLINE bool bs_method(void *object, int position, bs_function *function)
{
    *function = (*(bs_function **)object)[position];
    return *function != NULL;
}

BS_INLINE uint64_t bs_first_word(void *handle)
{
    return handle ? *(uintptr_t *)handle : 0;
}

/* Finds a function in the cached table. If it is not there, the wrapper looks it up or raises. */
BS_INLINE bool bs_in_table(const bs_cached *cached, uint64_t key, bs_function *function)
{
    PyObject *number = PyLong_FromUnsignedLongLong(key);
    PyObject *address = number ? PyDict_GetItem(cached->helper, number) : NULL;
    if (!number)
        PyErr_Clear();
    Py_XDECREF(number);
    *function = address ? (bs_function)(uintptr_t)PyLong_AsVoidPtr(address) : NULL;
    return *function != NULL;
}

BS_INLINE bool bs_iid(PyObject *value, const bs_cached *cached, void **address)
{
    return bs_take_address(PyObject_CallFunctionObjArgs(cached->helper, value, NULL), address);
}
