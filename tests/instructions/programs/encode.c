/* Encodes SPIR-V instructions from plain values. Each line is their words, or an error. */
#include <isa.h>
#include <stdio.h>

#define U isa_unsigned_argument
#define SHOW(code, ...) \
    do { \
        isa_argument given[] = {__VA_ARGS__}; \
        show(ISA_CODE_##code, given, sizeof given / sizeof *given); \
    } while (0)

static void show(isa_code code, const isa_argument *arguments, size_t count) {
    uint8_t bytes[64];
    size_t size;
    isa_status status = isa_encode(code, arguments, count, bytes, sizeof bytes, &size);
    for (size_t i = 0; !status && i < size; i++) printf("%02x", bytes[i]);
    puts(status ? isa_status_text(status) : "");
}

int main(void) {
    SHOW(NAME, U(1), isa_text_argument("main"));
    SHOW(DECORATE, U(1), U(ISA_DECORATION_LOCATION), isa_signed_argument(3));
    SHOW(DECORATE, U(1), U(ISA_DECORATION_FP_MAX_ERROR_DECORATION_INTEL), isa_float_argument(2.5));
    SHOW(CONSTANT, U(2), U(3), isa_bits_argument(0x100000002, 8));
    SHOW(STORE, U(1), U(3), U(ISA_MEMORY_ACCESS_ALIGNED), U(4));

    SHOW(NAME, U(1ull << 32), isa_text_argument(""));
    SHOW(NAME, isa_signed_argument(-1), isa_text_argument(""));
    SHOW(NAME, U(1), U(2));
    SHOW(CONSTANT, U(2), U(3), U(1));
    SHOW(CONSTANT, U(2), U(3), isa_bits_argument(1ull << 32, 4));
    SHOW(DECORATE, U(1), U(ISA_DECORATION_FP_MAX_ERROR_DECORATION_INTEL), isa_float_argument(1e39));
    SHOW(DECORATE, U(1), U(ISA_DECORATION_LOCATION));
    SHOW(DECORATE, U(1), U(ISA_DECORATION_FLAT), U(1));
}
