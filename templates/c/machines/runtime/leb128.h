/* The fewest bytes of LEB128 that hold a number. */
static inline unsigned isa_leb_width(uint64_t number, bool is_signed) {
    unsigned width = 1;
    if (is_signed) number = (number >> 63 ? ~number : number) << 1;
    while (number >>= 7) width++;
    return width;
}

static inline uint64_t isa_get_leb(isa_reader *in, unsigned bits, bool is_signed) {
    uint64_t number = 0;
    unsigned width = 0, byte;
    do {
        unsigned room = bits - 7 * width;
        byte = (unsigned)isa_get_fixed(in, 1);
        if (room <= 7) {
            /* This byte must be the last, and its spare bits must be zeros or the sign. */
            unsigned spare = byte >> (room - is_signed);
            if (spare != 0 && !(is_signed && spare == 0x7fu >> (room - 1))) {
                isa_fail(&in->status, ISA_OVERLONG);
                return 0;
            }
        }
        number |= (uint64_t)(byte & 0x7f) << 7 * width++;
    } while (byte & 0x80);
    if (is_signed && width < 10) number = isa_extend(number, 7 * width);
    if (width > isa_leb_width(number, is_signed)) in->widths |= (uint64_t)width << 4 * in->numbers;
    in->numbers++;
    return number;
}

static inline void isa_put_leb(isa_writer *out, uint64_t number, unsigned bits, bool is_signed) {
    unsigned width = (unsigned)(out->widths & 0xf), least = isa_leb_width(number, is_signed);
    uint64_t sign = is_signed && number >> 63 ? UINT64_MAX << 57 : 0;
    out->widths >>= 4;
    if (width > (bits + 6) / 7) width = (bits + 6) / 7;
    if (width < least) width = least;
    for (; width > 1; width--, number = number >> 7 | sign) isa_put_byte(out, number | 0x80);
    isa_put_byte(out, number & 0x7f);
}

static inline uint64_t isa_get_uleb(isa_reader *in, unsigned bits) {
    return isa_get_leb(in, bits, false);
}

static inline uint64_t isa_get_sleb(isa_reader *in, unsigned bits) {
    return isa_get_leb(in, bits, true);
}

static inline void isa_put_uleb(isa_writer *out, uint64_t number, unsigned bits) {
    isa_put_leb(out, number, bits, false);
}

static inline void isa_put_sleb(isa_writer *out, uint64_t number, unsigned bits) {
    isa_put_leb(out, number, bits, true);
}
