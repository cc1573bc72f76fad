/* Reads inputs, each after two bytes with its size, and prints a line about each.
 * HEADER, P(name) and K(NAME) say which machine it is for. */
#include HEADER

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *kind_of(P(status) status) {
    switch (status) {
    case K(TRUNCATED): return "truncated";
    case K(UNKNOWN): return "unknown";
    case K(RESERVED): return "reserved";
    case K(OVERLONG): return "overlong";
    default: abort();
    }
}

/* Every buffer is as short as can be, so that AddressSanitizer sees one byte too many. */
static void answer(const uint8_t *data, size_t size) {
    P(inst) inst;
    P(status) status = P(decode)(data, size, 0, &inst);
    if (status != K(OK)) {
        assert(inst.code == K(NO_CODE));
        printf("error %s %zu\n", kind_of(status), inst.size);
        return;
    }
    printf("%zu ", inst.size);
    /* A built instruction has no size, so nothing may depend on it. */
    inst.size = 0;

    assert(P(encode)(&inst, NULL, 0, &size) == K(NO_ROOM));
    uint8_t *bytes = malloc(size);
    assert(P(encode)(&inst, bytes, size, NULL) == K(OK));
    for (size_t i = 0; i < size; i++) {
        putchar("0123456789abcdef"[bytes[i] >> 4]);
        putchar("0123456789abcdef"[bytes[i] & 15]);
    }
    free(bytes);

    uint64_t target;
    if (P(branch_target)(&inst, ADDRESS, &target)) printf(" %" PRIu64 " ", target);
    else fputs(" - ", stdout);

    int length = P(format)(&inst, NULL, 0);
    char *text = malloc((size_t)length + 1);
    assert(P(format)(&inst, text, (size_t)length + 1) == length);
    puts(text);
    free(text);
}

int main(int argc, char **argv) {
    FILE *file = fopen(argv[argc - 1], "rb");
    uint8_t size[2];
    while (fread(size, 1, 2, file) == 2) {
        size_t count = (size_t)(size[0] | size[1] << 8);
        uint8_t *data = count ? malloc(count) : NULL;
        assert(!count || fread(data, 1, count, file) == count);
        answer(data, count);
        free(data);
    }
    return fclose(file);
}
