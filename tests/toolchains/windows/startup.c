/* The part of Microsoft's C runtime that Rust's std needs and no DLL exports. */

typedef void (*initializer)(void);
typedef void (*tls_callback)(void *module, unsigned long reason, void *reserved);

int main(int argc, char **argv);
void exit(int status);
int _crt_atexit(void (*function)(void));

/* The linker sorts sections by what follows `$`, so each pair brackets a table. */
#define IN(name) __attribute__((section(name), used))
IN(".CRT$XCA") static const initializer first_initializer = 0;
IN(".CRT$XCZ") static const initializer last_initializer = 0;
IN(".CRT$XLA") static const tls_callback before_tls_callbacks = 0;
IN(".CRT$XLZ") static const tls_callback after_tls_callbacks = 0;
IN(".tls") char _tls_start = 0;
IN(".tls$ZZZ") char _tls_end = 0;

unsigned long _tls_index;

/* IMAGE_TLS_DIRECTORY64, which the linker finds by this name. */
const struct {
    const char *start, *end;
    unsigned long *index;
    const tls_callback *callbacks;
    unsigned long zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, &before_tls_callbacks + 1, 0, 0};

int _fltused;

/* A panic's type descriptor points at type_info's vtable, and never calls it. */
const void *const type_info_vtable __asm__("??_7type_info@@6B@") = 0;

int atexit(void (*function)(void)) { return _crt_atexit(function); }

void mainCRTStartup(void) {
    for (const initializer *next = &first_initializer; next != &last_initializer; next++)
        if (*next) (*next)();
    /* std takes its arguments from GetCommandLineW. */
    exit(main(0, 0));
}
