/* Results. Each function gives a new reference, or NULL with an exception. */

BS_INLINE PyObject *bs_from_address(void *address)
{
    return address ? PyLong_FromVoidPtr(address) : Py_NewRef(Py_None);
}

/* A record of the slot's class. Its `__init__` is not run. */
BS_HELPER PyObject *bs_from_record(const bs_slot *slot, const void *data, size_t size, void **memory)
{
    void *own = NULL;
    if ((Py_ssize_t)size > slot->width)
        return PyErr_Format(PyExc_TypeError, "%R is smaller than it is in C", slot->type);
    PyObject *record = slot->make((PyTypeObject *)slot->type, bs.empty_tuple, NULL);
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
BS_INLINE bool bs_new_record(const bs_slot *slot, PyObject **record, void **memory)
{
    *record = bs_from_record(slot, slot->data, (size_t)slot->data_size, memory);
    return *record || bs_decline();
}

/* An enum or a handle. It takes over `number`. A handle's slot has `data`, and its `__init__` is not run. */
BS_HELPER PyObject *bs_named(const bs_slot *slot, PyObject *number)
{
    PyObject *made = NULL;
    void *memory = NULL;
    if (number && !slot->data_size)
        made = PyObject_CallFunctionObjArgs(slot->type, number, NULL);
    else if (number && (made = bs_from_record(slot, slot->data, (size_t)slot->data_size, &memory)) && number != Py_None)
        bs_put_word(memory, slot->width, PyLong_AsUnsignedLongLongMask(number));
    Py_XDECREF(number);
    return made;
}

BS_HELPER PyObject *bs_from_text(const bs_slot *slot, const char *text)
{
    Py_ssize_t size = 0;
    if (!text)
        return Py_NewRef(Py_None);
    if (slot->width == 1)
        return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
    while (bs_word_at(text + size, slot->width))
        size += slot->width;
    int order = PY_LITTLE_ENDIAN ? -1 : 1;
    return (slot->width == 2 ? PyUnicode_DecodeUTF16 : PyUnicode_DecodeUTF32)(text, size, "surrogatepass", &order);
}
