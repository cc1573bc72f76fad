/* Floats go by address and are copied as bytes, since x87 changes a NaN that it loads. */
static inline void isa_get_float(isa_reader *in, float *number) {
    uint32_t bits = (uint32_t)isa_get_fixed(in, 4);
    isa_copy(number, &bits, sizeof bits);
}

static inline void isa_get_double(isa_reader *in, double *number) {
    uint64_t bits = isa_get_fixed(in, 8);
    isa_copy(number, &bits, sizeof bits);
}

static inline uint64_t isa_float_bits(const float *number) {
    uint32_t bits;
    isa_copy(&bits, number, sizeof bits);
    return bits;
}

static inline uint64_t isa_double_bits(const double *number) {
    uint64_t bits;
    isa_copy(&bits, number, sizeof bits);
    return bits;
}

static inline void isa_put_float(isa_writer *out, const float *number) {
    isa_put_fixed(out, isa_float_bits(number), 4);
}

static inline void isa_put_double(isa_writer *out, const double *number) {
    isa_put_fixed(out, isa_double_bits(number), 8);
}

/* Prints a float of `width` bits exactly. Its fraction has `precision` of them. */
static inline void isa_print_ieee(isa_printer *out, uint64_t bits, unsigned width, unsigned precision) {
    uint64_t fraction = isa_bits(bits, precision - 1, 0);
    int bias = (1 << (width - precision - 2)) - 1;
    int exponent = (int)isa_bits(bits, width - 2, precision) - bias;
    if (bits >> (width - 1)) isa_print_char(out, '-');
    if (exponent > bias) {
        isa_print(out, fraction ? "nan" : "inf");
        if (fraction && fraction != (uint64_t)1 << (precision - 1)) {
            isa_print(out, ":0x");
            isa_print_digits(out, fraction, 16, 1);
        }
        return;
    }
    if (exponent == -bias && !fraction) {
        isa_print(out, "0x0p+0");
        return;
    }
    fraction <<= 64 - precision;
    if (exponent == -bias) {
        /* A subnormal number is printed with a leading 1 too. */
        for (; !(fraction >> 63); fraction <<= 1) exponent--;
        fraction <<= 1;
    }
    isa_print(out, fraction ? "0x1." : "0x1");
    for (; fraction; fraction <<= 4) isa_print_digits(out, fraction >> 60, 16, 1);
    isa_print(out, exponent < 0 ? "p" : "p+");
    isa_print_signed(out, exponent);
}

static inline void isa_print_float(isa_printer *out, const float *number) {
    isa_print_ieee(out, isa_float_bits(number), 32, 23);
}

static inline void isa_print_double(isa_printer *out, const double *number) {
    isa_print_ieee(out, isa_double_bits(number), 64, 52);
}
