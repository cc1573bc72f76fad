#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#ifdef __GNUC__
#define BS_INLINE static inline __attribute__((unused, always_inline))
#define BS_HELPER static __attribute__((unused, noinline))
#else
#define BS_INLINE static __forceinline
#define BS_HELPER static
#endif

/* Calling conventions. A macro is empty where its convention is the same as C's. */
#if defined(_WIN32) && BS_HAS_STDCALL
#define BS_SYSTEM __stdcall
#define BS_MICROSOFT __stdcall
#define BS_FASTCALL __fastcall
#define BS_THISCALL __thiscall
#elif BS_HAS_STDCALL
#define BS_SYSTEM
#define BS_MICROSOFT __attribute__((stdcall))
#define BS_FASTCALL __attribute__((fastcall))
#define BS_THISCALL __attribute__((thiscall))
#else
#define BS_SYSTEM
#define BS_FASTCALL
#define BS_THISCALL
#if BS_HAS_MS_ABI
#define BS_MICROSOFT __attribute__((ms_abi))
#else
#define BS_MICROSOFT
#endif
#endif
#if BS_HAS_SYSV_ABI
#define BS_SYSV __attribute__((sysv_abi))
#else
#define BS_SYSV
#endif

#define BS_VECTOR(element, size) element __attribute__((vector_size(size)))
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 bs_int128;
__extension__ typedef unsigned __int128 bs_uint128;
#endif
typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } bs_guid;
typedef void (*bs_function)(void);

/* An entry of a call's cache: what it knows of a type or a function. The runtime's
 * call_cache.py describes each field. */
typedef struct {
    PyObject *type, *owned, *span, *helper;
    Py_ssize_t width, align;
    const char *formats;
    int code, takes_bytes;
    const char *data;
    Py_ssize_t data_size;
    bs_function function;
    /* The `__new__` of `type`. */
    newfunc make;
} bs_cached;

/* The object that stands in for a Python wrapper. */
typedef struct bs_call bs_call;
typedef PyObject *(*bs_entry)(bs_call *, PyObject *const *, size_t, PyObject *);
struct bs_call {
    PyObject_HEAD
    bs_entry entry;
    bs_function function;
    bs_cached *cache;
    /* At the first call, `prepare` returns the tuple `prepared`, which has the other fields. */
    PyObject *wrapper, *prepare, *prepared, *finisher, *names;
    /* How many arguments cannot be left out. */
    Py_ssize_t required;
    PyObject *dict, *weak_references;
};

/* The names of the runtime's attributes, and what is needed of other modules. */
static struct {
    PyObject *resource, *is_open, *calls, *loan, *span_count, *this_, *faces;
    PyObject *base, *objects, *count, *width, *basic_size, *pop;
    PyObject *empty_tuple, *method_type, *get_last_error, *set_last_error;
    /* The exceptions of callbacks, by the call that is to raise them. */
    PyObject *callback_errors;
    /* Whether this interpreter's ctypes objects start as `bs_ctypes_object` does. */
    bool knows_ctypes;
} bs;

/* The outcome of a call whose arguments are left to its wrapper. */
#define BS_DECLINED ((PyObject *)&bs)

/* Clears an error and returns false, so that the wrapper gets the argument and raises for it.
 * Ctrl-C is not cleared. */
BS_HELPER bool bs_decline(void)
{
    if (PyErr_ExceptionMatches(PyExc_Exception))
        PyErr_Clear();
    return false;
}

BS_HELPER bool bs_memory_by_buffer(PyObject *value, void **memory)
{
    Py_buffer view;
    if (PyObject_GetBuffer(value, &view, PyBUF_SIMPLE) < 0)
        return bs_decline();
    *memory = view.buf;
    PyBuffer_Release(&view);
    return true;
}

/* The start of a ctypes object. The stable ABI does not promise this layout, so it is used
 * only once `try_ctypes` has checked it against the buffer protocol. */
typedef struct { PyObject_HEAD void *memory; } bs_ctypes_object;

/* The memory of a ctypes object, which stays where it is while the object lives. */
BS_INLINE bool bs_memory(PyObject *value, void **memory)
{
    if (!bs.knows_ctypes)
        return bs_memory_by_buffer(value, memory);
    *memory = ((bs_ctypes_object *)value)->memory;
    return true;
}

BS_INLINE Py_ssize_t bs_count(size_t flagged_count)
{
    return (Py_ssize_t)(flagged_count & ((size_t)-1 >> 1));
}

BS_HELPER PyObject *bs_call_wrapper(
    bs_call *self, PyObject *const *given, size_t flagged_count, PyObject *keywords)
{
    Py_ssize_t count = bs_count(flagged_count);
    if (PyErr_Occurred())
        return NULL;
    PyObject *values = PyTuple_New(count), *outcome = NULL;
    PyObject *named = values && keywords ? PyDict_New() : NULL;
    bool is_ready = values && (named || !keywords);
    for (Py_ssize_t i = 0; is_ready && i < count; i++)
        PyTuple_SetItem(values, i, Py_NewRef(given[i]));
    for (Py_ssize_t i = 0; is_ready && keywords && i < PyTuple_Size(keywords); i++)
        is_ready = PyDict_SetItem(named, PyTuple_GetItem(keywords, i), given[count + i]) == 0;
    if (is_ready)
        outcome = PyObject_Call(self->wrapper, values, named);
    Py_XDECREF(values);
    Py_XDECREF(named);
    return outcome;
}

BS_HELPER Py_ssize_t bs_position_of(PyObject *keyword, PyObject *names, Py_ssize_t count)
{
    for (Py_ssize_t i = 0; i < count; i++)
        if (PyTuple_GetItem(names, i) == keyword)
            return i;
    for (Py_ssize_t i = 0; i < count; i++)
        if (PyUnicode_Compare(PyTuple_GetItem(names, i), keyword) == 0)
            return i;
    return -1;
}

/* Puts keywords in their places, and None for what is left out. False if they do not fit. */
BS_HELPER bool bs_sort_arguments(
    bs_call *self, PyObject *const *given, Py_ssize_t count, PyObject *keywords,
    PyObject **sorted, Py_ssize_t wanted)
{
    if (count > wanted)
        return false;
    for (Py_ssize_t i = 0; i < wanted; i++)
        sorted[i] = i < count ? given[i] : NULL;
    for (Py_ssize_t i = 0, end = keywords ? PyTuple_Size(keywords) : 0; i < end; i++) {
        Py_ssize_t position = bs_position_of(PyTuple_GetItem(keywords, i), self->names, wanted);
        if (position < 0 || sorted[position])
            return false;
        sorted[position] = given[count + i];
    }
    for (Py_ssize_t i = count; i < wanted; i++) {
        if (!sorted[i] && i < self->required)
            return false;
        sorted[i] = sorted[i] ? sorted[i] : Py_None;
    }
    return true;
}

/* Points `*args` at the arguments in the order of the parameters. */
BS_INLINE bool bs_arguments(
    bs_call *self, PyObject *const **args, size_t flagged_count, PyObject *keywords,
    PyObject **room, Py_ssize_t wanted)
{
    if (!keywords && bs_count(flagged_count) == wanted)
        return true;
    PyObject *const *given = *args;
    *args = room;
    return bs_sort_arguments(self, given, bs_count(flagged_count), keywords, room, wanted);
}

/* A compiled call has no Python frame under which a callback could leave its exception.
 * So each thread notes its innermost call, as an address on its stack that is never followed.
 * The lowest bit is set once a callback has asked for it. */
#ifdef __MINGW32__
/* MinGW's thread-local variables would need its own DLLs. */
static Py_tss_t *bs_innermost_key;
typedef Py_tss_t *bs_cell;
#define bs_innermost() bs_innermost_key
#define BS_READ(cell) ((uintptr_t)PyThread_tss_get(cell))
#define BS_WRITE(cell, call) PyThread_tss_set(cell, (void *)(call))
#else
typedef uintptr_t *bs_cell;
#define BS_READ(cell) (*(cell))
#define BS_WRITE(cell, call) (*(cell) = (call))

BS_INLINE bs_cell bs_innermost(void)
{
#ifdef _MSC_VER
    static __declspec(thread) uintptr_t call;
#else
    static _Thread_local uintptr_t call;
#endif
    return &call;
}
#endif

/* Finding the cell takes a call, which `volatile` keeps the compiler from repeating. */
typedef struct { volatile bs_cell cell; uintptr_t outer; } bs_frame;

BS_INLINE void bs_enter(bs_frame *frame)
{
    bs_cell cell = frame->cell = bs_innermost();
    frame->outer = BS_READ(cell);
    BS_WRITE(cell, (uintptr_t)frame);
}

BS_HELPER PyObject *bs_take_callback_error(uintptr_t call)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyObject *key = PyLong_FromSize_t(call);
    PyObject *error = key ? PyObject_CallMethodObjArgs(bs.callback_errors, bs.pop, key, Py_None, NULL) : NULL;
    Py_XDECREF(key);
    PyErr_Restore(type, value, traceback);
    if (error == Py_None)
        Py_CLEAR(error);
    return error;
}

/* Gives the exception that a callback has left for the call, if there is one. */
BS_INLINE PyObject *bs_leave(bs_frame *frame)
{
    bs_cell cell = frame->cell;
    uintptr_t call = BS_READ(cell);
    BS_WRITE(cell, frame->outer);
    return call & 1 ? bs_take_callback_error((uintptr_t)frame) : NULL;
}

BS_HELPER PyObject *bs_raise(PyObject *error)
{
    PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    return NULL;
}

/* ctypes has a copy of each thread's last error, which users and the runtime read. */
#ifdef _WIN32
#define BS_LAST_ERROR() ((int)GetLastError())
#define BS_SET_LAST_ERROR(code) SetLastError((DWORD)(code))
#else
#define BS_LAST_ERROR() errno
#define BS_SET_LAST_ERROR(code) (errno = (code))
#endif

BS_HELPER bool bs_load_last_error(int *code)
{
    PyObject *number = PyObject_CallNoArgs(bs.get_last_error);
    if (!number)
        return bs_decline();
    *code = (int)PyLong_AsLong(number);
    Py_DECREF(number);
    return true;
}

BS_HELPER void bs_store_last_error(int code)
{
    if (!PyErr_Occurred())
        Py_XDECREF(PyObject_CallFunction(bs.set_last_error, "i", code));
}
