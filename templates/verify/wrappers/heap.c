/* The runner preloads this, and so sees each call of C's `free`, whoever makes it. */
#define _GNU_SOURCE
#include <dlfcn.h>

static void (*real_free)(void *);
static void *const *watched;
static void (*report)(void *);

__attribute__((constructor)) static void find_real_free(void) {
    real_free = (void (*)(void *))dlsym(RTLD_NEXT, "free");
}

/* `blocks` ends with a null. A `free` of one of them is reported, and does not free it. */
void bindsmith_watch(void *const *blocks, void (*reporter)(void *)) {
    report = reporter;
    watched = blocks;
}

void free(void *block) {
    for (void *const *each = watched; each && *each; each++) {
        if (*each == block) {
            report(block);
            return;
        }
    }
    if (real_free) real_free(block);
}
