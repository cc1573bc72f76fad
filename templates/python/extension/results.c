/* Results. Each function gives a new reference, or NULL with an exception. */

BS_INLINE PyObject *bs_from_address(void *address)
{
    return address ? PyLong_FromVoidPtr(address) : Py_NewRef(Py_None);
}

/* A record of the cached class. Its `__init__` is not run. */
BS_HELPER PyObject *bs_from_record(const bs_cached *cached, const void *data, size_t size, void **memory)
{
    void *own = NULL;
    if ((Py_ssize_t)size > cached->width)
        return PyErr_Format(PyExc_TypeError, "%R is smaller than it is in C", cached->type);
    PyObject *record = cached->make((PyTypeObject *)cached->type, bs.empty_tuple, NULL);
    if (!record)
        return NULL;
    if (!bs_memory(record, &own)) {
        Py_DECREF(record);
        return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    }
    if (size)
        memcpy(own, data, size);
    if (memory)
        *memory = own;
    return record;
}

/* A record with its defaults, for C to fill. */
BS_INLINE bool bs_new_record(const bs_cached *cached, PyObject **record, void **memory)
{
    *record = bs_from_record(cached, cached->data, (size_t)cached->data_size, memory);
    return *record || bs_decline();
}

/* Makes an enum or a handle, and steals `number`. A handle's cache entry has `data`, and its
 * `__init__` is not run. */
BS_HELPER PyObject *bs_named(const bs_cached *cached, PyObject *number)
{
    PyObject *made = NULL;
    void *memory = NULL;
    if (number && !cached->data_size)
        made = PyObject_CallFunctionObjArgs(cached->type, number, NULL);
    else if (number && (made = bs_from_record(cached, cached->data, (size_t)cached->data_size, &memory)) && number != Py_None)
        bs_put_word(memory, cached->width, PyLong_AsUnsignedLongLongMask(number));
    Py_XDECREF(number);
    return made;
}

BS_HELPER PyObject *bs_from_text(const bs_cached *cached, const char *text)
{
    Py_ssize_t size = 0;
    if (!text)
        return Py_NewRef(Py_None);
    if (cached->width == 1)
        return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
    while (bs_word_at(text + size, cached->width))
        size += cached->width;
    int order = PY_LITTLE_ENDIAN ? -1 : 1;
    return (cached->width == 2 ? PyUnicode_DecodeUTF16 : PyUnicode_DecodeUTF32)(text, size, "surrogatepass", &order);
}
