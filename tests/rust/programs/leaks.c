#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int count;

int live(void) { return count; }
static void *made(void) { return count++, strdup("text"); }

/* A destructor may change errno, so a wrapper must read that first. */
void block_free(void *block) { count--, free(block), errno = 0; }
void text_free(char *text) { block_free(text); }

int give(int code, void **thing, void **block, char **text) {
    *thing = 0, *block = made(), *text = made();
    return code;
}

int give_or_errno(int status, void **block, void **junk) {
    *block = made();
    *junk = status == -1 ? (void *)8 : made();
    errno = ERANGE;
    return status;
}

int keep(int code, void *old, void **new) {
    *new = old;
    return code;
}
