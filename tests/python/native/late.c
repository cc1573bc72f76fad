/* Calls Python from C's atexit, from the library's destructor and from a thread. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int64_t a, b, c; } Triple;
typedef struct { struct Methods *methods; } Object;
struct Methods {
    int32_t (*query)(Object *, const void *, void **);
    uint32_t (*add_ref)(Object *), (*release)(Object *);
    int32_t (*notify)(Object *);
};

static int16_t (*step)(void *);
static double (*measure)(void *);
static void *step_context, *measure_context, (*destroy)(void *);
static Triple (*triple)(void);
static void *(*plain)(void);
static Object *sink;

static void call_all(void) {
    Triple three = triple();
    printf("%d %.1f %d %d", step(step_context), measure(measure_context),
           (int)(three.a + three.b + three.c), plain() != 0);
    printf(" %x\n", (unsigned)sink->methods->notify(sink));
    fflush(stdout);
}

void keep_step(int16_t (*f)(void *), void *context, void (*end)(void *)) {
    step = f, step_context = context, destroy = end;
}
void keep_measure(double (*f)(void *), void *context) { measure = f, measure_context = context; }
void keep_others(Triple (*f)(void), void *(*g)(void), Object *object) {
    triple = f, plain = g, sink = object;
    sink->methods->add_ref(sink);
#ifndef _WIN32
    atexit(call_all);
#endif
}
void call_now(void) { call_all(); }

/* The thread holds a lock while it calls, and the destructor needs that lock. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_t thread;
static _Atomic int has_thread, refusals;

static void *spin(void *unused) {
    while (refusals < 100) {
        pthread_mutex_lock(&lock);
        refusals += step(step_context) == -7;
        pthread_mutex_unlock(&lock);
    }
    return 0;
}
void start(void) { has_thread = !pthread_create(&thread, 0, spin, 0); }

__attribute__((destructor)) static void unload(void) {
    if (has_thread) {
        pthread_join(thread, 0);
        printf("%d %d\n", refusals, pthread_mutex_trylock(&lock));
    }
    call_all();
    destroy(step_context);
    sink->methods->release(sink);
}

typedef struct { void (*flush)(void *); void *context; } Writer;
Writer *writer_open(void) { return calloc(1, sizeof(Writer)); }
void writer_on_flush(Writer *writer, void (*flush)(void *), void *context) {
    *writer = (Writer){flush, context};
}
void writer_close(Writer *writer) { writer->flush(writer->context), free(writer); }
