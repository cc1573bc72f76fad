/* A printer counts the characters that it has no room for. It knows of no locale. */
typedef struct isa_printer {
    char *data;
    size_t capacity, length;
    bool failed;
} isa_printer;

static inline void isa_print_char(isa_printer *out, char c) {
    if (out->length < out->capacity) out->data[out->length] = c;
    if (out->length < INT_MAX) out->length++;
    else out->failed = true;
}

/* Says whether there was a text to print. */
static inline bool isa_print(isa_printer *out, const char *text) {
    if (!text) return false;
    while (*text) isa_print_char(out, *text++);
    return true;
}

/* Prints at least `least` digits, which is at most 16. */
static inline void isa_print_digits(isa_printer *out, uint64_t number, unsigned base, unsigned least) {
    char digits[20];
    unsigned count = 0;
    for (; number || count < least; number /= base) digits[count++] = "0123456789abcdef"[number % base];
    while (count) isa_print_char(out, digits[--count]);
}

/* Prints a minus if the number is negative, and gives its magnitude. */
static inline uint64_t isa_print_sign(isa_printer *out, int64_t number) {
    if (number >= 0) return (uint64_t)number;
    isa_print_char(out, '-');
    return 0 - (uint64_t)number;
}

static inline void isa_print_unsigned(isa_printer *out, uint64_t number) {
    isa_print_digits(out, number, 10, 1);
}

static inline void isa_print_signed(isa_printer *out, int64_t number) {
    isa_print_unsigned(out, isa_print_sign(out, number));
}

static inline void isa_print_unsigned_hex(isa_printer *out, uint64_t number, unsigned digits) {
    isa_print(out, ISA_HEX_PREFIX);
    isa_print_digits(out, number, 16, digits);
}

static inline void isa_print_signed_hex(isa_printer *out, int64_t number, unsigned digits) {
    isa_print_unsigned_hex(out, isa_print_sign(out, number), digits);
}

static inline void isa_print_power(isa_printer *out, uint64_t exponent) {
    if (exponent < 64) isa_print_unsigned(out, (uint64_t)1 << exponent);
    else out->failed = true;
}

/* Prints `distance + size` after the sign for "here". The sum may need 65 bits. */
static inline void isa_print_unsigned_distance(isa_printer *out, uint64_t distance, uint64_t size) {
    uint64_t units = distance % 10 + size;
    isa_print(out, ISA_HERE "+");
    isa_print_digits(out, distance / 10 + units / 10, 10, 0);
    isa_print_unsigned(out, units % 10);
}

static inline void isa_print_signed_distance(isa_printer *out, int64_t distance, uint64_t size) {
    if (distance >= 0) {
        isa_print_unsigned_distance(out, (uint64_t)distance, size);
    } else {
        int64_t sum = distance + (int64_t)size;
        isa_print(out, sum < 0 ? ISA_HERE : ISA_HERE "+");
        isa_print_signed(out, sum);
    }
}
