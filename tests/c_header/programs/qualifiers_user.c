/* This compiles against the original header and against the generated one. */
#include <stdatomic.h>

#include <qualifiers.h>

#define IS(lvalue, pointer) _Static_assert(_Generic(&(lvalue), pointer: 1, default: 0), #lvalue)
extern struct outer an_outer;
extern union word a_word;
extern struct mailbox a_mailbox;
IS(ready, volatile int *);
IS(clock_ticks, const volatile uint32_t *);
IS(hits, _Atomic int *);
IS(ring[0], volatile uint8_t *);
IS(cursor, volatile int *volatile *);
IS(port.plain, volatile uint16_t *);
IS(an_outer.devices[0].next->plain, volatile uint16_t *);
IS(an_outer.devices[0].control, volatile uint32_t *);
IS(an_outer.devices[0].plain, uint16_t *);
IS(an_outer.window[0], volatile uint8_t *);
IS(an_outer.row[0], volatile int32_t *);
IS(an_outer.handler, void (*volatile *)(int));
IS(an_outer.inner.total, _Atomic uint64_t *);
IS(an_outer.inner.ratios[1], _Atomic double *);
IS(an_outer.inner.hits, _Atomic long *);
IS(an_outer.inner.done, atomic_bool *);
IS(an_outer.inner.name, _Atomic(const char *) *);
IS(an_outer.inner.both, volatile _Atomic int *);
IS(an_outer.inner.elsewhere, _Atomic int **);
IS(a_word.high, atomic_uint *);
IS(a_mailbox.head, volatile int *);
IS(a_mailbox.text[0], volatile char *);
IS(*PORT, volatile uint32_t *);
IS(*banner(), volatile char *);
IS(peek, int (*)(const volatile int *));
IS(clear, void (*)(volatile uint8_t *));
IS(wipe, void (*)(volatile void *, size_t));

/* The compiler may drop the first store only if the bit-field is plain. */
void twice(struct bits *bits) { bits->ready = 1; bits->ready = 0; }

int main(void) {
    start();
    while (!ready) {}
    return atomic_fetch_add(&hits, 2) + bump(&hits) - 3;
}
