/* The module, and the class of compiled calls. */

static int bs_compare_key(const void *key, const void *row)
{
    return strcmp(key, ((const bs_row *)row)->key);
}

static PyObject *bs_find(PyObject *module, PyObject *key)
{
    const char *text = PyUnicode_AsUTF8AndSize(key, NULL);
    size_t count = sizeof bs_rows / sizeof *bs_rows - 1;
    (void)module;
    if (!text)
        return NULL;
    const bs_row *row = bsearch(text, bs_rows, count, sizeof *row, bs_compare_key);
    return PyLong_FromSize_t(row ? (uintptr_t)row->function : 0);
}

static PyObject *bs_innermost_call(PyObject *module, PyObject *nothing)
{
    uintptr_t call = BS_READ(bs_innermost()) & ~(uintptr_t)1;
    (void)module, (void)nothing;
    if (call)
        BS_WRITE(bs_innermost(), call | 1);
    return PyLong_FromSize_t(call);
}

/* Whether an object is large enough for a `bs_ctypes_object`, and has its buffer's address there. */
static bool bs_starts_as_expected(PyObject *sample)
{
    Py_ssize_t size = 0;
    void *memory = NULL;
    return bs_size_attribute((PyObject *)Py_TYPE(sample), bs.basic_size, &size)
        && size >= (Py_ssize_t)sizeof(bs_ctypes_object) && bs_memory_by_buffer(sample, &memory)
        && memory == ((bs_ctypes_object *)sample)->memory;
}

static PyObject *bs_try_ctypes(PyObject *module, PyObject *samples)
{
    bool holds = PyTuple_Size(samples) > 0;
    (void)module;
    for (Py_ssize_t i = 0; holds && i < PyTuple_Size(samples); i++)
        holds = bs_starts_as_expected(PyTuple_GetItem(samples, i));
    bs.knows_ctypes = holds;
    return PyErr_Occurred() ? NULL : PyBool_FromLong(holds);
}

static bool bs_read_cached(PyObject *fields, bs_cached *cached)
{
    unsigned long long address = 0;
    bool is_read = PyArg_ParseTuple(
        fields, "OOOOnnyipy#K", &cached->type, &cached->owned, &cached->span, &cached->helper,
        &cached->width, &cached->align, &cached->formats, &cached->code, &cached->takes_bytes,
        &cached->data, &cached->data_size, &address);
    cached->function = (bs_function)(uintptr_t)address;
    if (is_read && PyType_Check(cached->type))
        cached->make = (newfunc)(uintptr_t)PyType_GetSlot((PyTypeObject *)cached->type, Py_tp_new);
    return is_read;
}

static bool bs_install(bs_call *self, PyObject *prepared)
{
    unsigned long long entry, address;
    PyObject *names, *fields, *finisher;
    Py_ssize_t required;
    if (!PyArg_ParseTuple(prepared, "KKO!nO!O", &entry, &address, &PyTuple_Type, &names,
            &required, &PyTuple_Type, &fields, &finisher))
        return false;
    bs_cached *cache = PyMem_Calloc((size_t)PyTuple_Size(fields) + 1, sizeof *cache);
    if (!cache)
        return PyErr_NoMemory(), false;
    for (Py_ssize_t i = 0; i < PyTuple_Size(fields); i++)
        if (!bs_read_cached(PyTuple_GetItem(fields, i), &cache[i]))
            return PyMem_Free(cache), false;
    /* This tuple keeps alive everything that the other fields refer to. */
    self->prepared = Py_NewRef(prepared);
    self->cache = cache;
    self->names = names;
    self->required = required;
    self->finisher = finisher;
    self->function = (bs_function)(uintptr_t)address;
    self->entry = (bs_entry)(uintptr_t)entry;
    return true;
}

/* Fills the cache, and makes the call. `prepare` returns None while the library or a symbol
 * is missing, and then the wrapper raises. */
static PyObject *bs_first_call(bs_call *self, PyObject *const *given, size_t count, PyObject *keywords)
{
    PyObject *prepared = PyObject_CallNoArgs(self->prepare);
    /* Another thread may have been here meanwhile. */
    bool is_fine = prepared && (prepared == Py_None || self->prepared || bs_install(self, prepared));
    Py_XDECREF(prepared);
    if (!is_fine)
        return NULL;
    return (self->prepared ? self->entry : bs_call_wrapper)(self, given, count, keywords);
}

static PyObject *bs_new(PyTypeObject *type, PyObject *values, PyObject *named)
{
    PyObject *wrapper, *prepare;
    (void)named;
    if (!PyArg_ParseTuple(values, "OO", &wrapper, &prepare))
        return NULL;
    bs_call *self = (bs_call *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->entry = bs_first_call;
        self->wrapper = Py_NewRef(wrapper);
        self->prepare = Py_NewRef(prepare);
    }
    return (PyObject *)self;
}

static int bs_traverse(bs_call *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE((PyObject *)self));
    Py_VISIT(self->wrapper);
    Py_VISIT(self->prepare);
    Py_VISIT(self->prepared);
    Py_VISIT(self->dict);
    return 0;
}

/* It has no `tp_clear`. Any cycle goes through a Python function, which has one. */
static void bs_dealloc(bs_call *self)
{
    PyObject *type = (PyObject *)Py_TYPE((PyObject *)self);
    PyObject_GC_UnTrack(self);
    if (self->weak_references)
        PyObject_ClearWeakRefs((PyObject *)self);
    Py_XDECREF(self->wrapper);
    Py_XDECREF(self->prepare);
    Py_XDECREF(self->prepared);
    Py_XDECREF(self->dict);
    PyMem_Free(self->cache);
    PyObject_GC_Del(self);
    Py_DECREF(type);
}

/* Only `__call__` comes here. The interpreter itself calls `entry`. */
static PyObject *bs_call_slowly(bs_call *self, PyObject *values, PyObject *named)
{
    return PyObject_Call(self->wrapper, values, named);
}

static PyObject *bs_bind(PyObject *self, PyObject *instance, PyObject *owner)
{
    (void)owner;
    if (!instance || instance == Py_None)
        return Py_NewRef(self);
    return PyObject_CallFunctionObjArgs(bs.method_type, self, instance, NULL);
}

/* A call is pickled and copied by its name, as a function is. */
static PyObject *bs_reduce(PyObject *self, PyObject *nothing)
{
    (void)nothing;
    return PyObject_GetAttrString(self, "__qualname__");
}

static PyObject *bs_repr(PyObject *self)
{
    PyObject *name = bs_reduce(self, NULL);
    PyObject *text = name ? PyUnicode_FromFormat("<compiled function %S>", name) : NULL;
    Py_XDECREF(name);
    return text;
}

/* A call claims its wrapper's class, so that `inspect` and `unittest.mock` treat it as a
 * function. */
static PyObject *bs_class(PyObject *self, void *nothing)
{
    (void)nothing;
    return Py_NewRef((PyObject *)Py_TYPE(((bs_call *)self)->wrapper));
}

/* The wrapper has a function's other attributes, such as `__code__`. */
static PyObject *bs_attribute(PyObject *self, PyObject *name)
{
    PyObject *found = PyObject_GenericGetAttr(self, name);
    if (found || !PyErr_ExceptionMatches(PyExc_AttributeError))
        return found;
    PyErr_Clear();
    return PyObject_GetAttr(((bs_call *)self)->wrapper, name);
}

static PyMemberDef bs_members[] = {
    {"__vectorcalloffset__", T_PYSSIZET, offsetof(bs_call, entry), READONLY, NULL},
    {"__dictoffset__", T_PYSSIZET, offsetof(bs_call, dict), READONLY, NULL},
    {"__weaklistoffset__", T_PYSSIZET, offsetof(bs_call, weak_references), READONLY, NULL},
    {NULL, 0, 0, 0, NULL},
};
static PyGetSetDef bs_properties[] = {
    {"__class__", bs_class, NULL, NULL, NULL},
    {"__dict__", PyObject_GenericGetDict, PyObject_GenericSetDict, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};
static PyMethodDef bs_methods[] = {
    {"__reduce__", bs_reduce, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyType_Slot bs_type_slots[] = {
    {Py_tp_new, (void *)bs_new},
    {Py_tp_traverse, (void *)bs_traverse},
    {Py_tp_dealloc, (void *)bs_dealloc},
    {Py_tp_call, (void *)bs_call_slowly},
    {Py_tp_descr_get, (void *)bs_bind},
    {Py_tp_getattro, (void *)bs_attribute},
    {Py_tp_repr, (void *)bs_repr},
    {Py_tp_members, bs_members},
    {Py_tp_getset, bs_properties},
    {Py_tp_methods, bs_methods},
    {0, NULL},
};

/* The limited API names this flag from 3.12 on. It is the same in 3.11. */
#ifndef Py_TPFLAGS_HAVE_VECTORCALL
#define Py_TPFLAGS_HAVE_VECTORCALL (1UL << 11)
#endif

static PyType_Spec bs_type = {
    BS_MODULE ".Call", sizeof(bs_call), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL
        | Py_TPFLAGS_METHOD_DESCRIPTOR | Py_TPFLAGS_IMMUTABLETYPE,
    bs_type_slots,
};

static PyMethodDef bs_functions[] = {
    {"find", bs_find, METH_O, "The address of a call or a bridge, or 0."},
    {"try_ctypes", bs_try_ctypes, METH_VARARGS, "Read the address of a ctypes object's memory directly, if that is right for all of these."},
    {"innermost_call", bs_innermost_call, METH_NOARGS, "The key of this thread's call in `callback_errors`, or 0."},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef bs_module = {
    PyModuleDef_HEAD_INIT, BS_MODULE, "Compiled calls.", -1, bs_functions, NULL, NULL, NULL, NULL,
};

static PyObject *bs_import(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *found = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return found;
}

static bool bs_fill_globals(void)
{
#ifdef __MINGW32__
    if (!(bs_innermost_key = PyThread_tss_alloc()) || PyThread_tss_create(bs_innermost_key))
        return PyErr_NoMemory(), false;
#endif
#ifdef _WIN32
    const char *getter = "get_last_error", *setter = "set_last_error";
#else
    const char *getter = "get_errno", *setter = "set_errno";
#endif
    return (bs.resource = PyUnicode_InternFromString("_resource_"))
        && (bs.is_open = PyUnicode_InternFromString("is_open"))
        && (bs.calls = PyUnicode_InternFromString("calls"))
        && (bs.loan = PyUnicode_InternFromString("_loan_"))
        && (bs.span_count = PyUnicode_InternFromString("_count_"))
        && (bs.this_ = PyUnicode_InternFromString("_this"))
        && (bs.faces = PyUnicode_InternFromString("_faces_"))
        && (bs.base = PyUnicode_InternFromString("_b_base_"))
        && (bs.objects = PyUnicode_InternFromString("_objects"))
        && (bs.count = PyUnicode_InternFromString("count"))
        && (bs.width = PyUnicode_InternFromString("width"))
        && (bs.basic_size = PyUnicode_InternFromString("__basicsize__"))
        && (bs.pop = PyUnicode_InternFromString("pop"))
        && (bs.empty_tuple = PyTuple_New(0))
        && (bs.method_type = bs_import("types", "MethodType"))
        && (bs.get_last_error = bs_import("ctypes", getter))
        && (bs.set_last_error = bs_import("ctypes", setter))
        && (bs.callback_errors = PyDict_New());
}

PyMODINIT_FUNC PyInit__extension(void)
{
    PyObject *module = bs.callback_errors || bs_fill_globals() ? PyModule_Create(&bs_module) : NULL;
    PyObject *type = module ? PyType_FromSpec(&bs_type) : NULL;
    if (!type || PyModule_AddObjectRef(module, "Call", type) < 0
        || PyModule_AddObjectRef(module, "callback_errors", bs.callback_errors) < 0
        || PyModule_AddStringConstant(module, "STAMP", BS_STAMP) < 0)
        Py_CLEAR(module);
    Py_XDECREF(type);
    return module;
}
