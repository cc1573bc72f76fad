/** What came of decoding or encoding. */
typedef enum isa_status {
    ISA_OK,
    /** The bytes end before the instruction does. */
    ISA_TRUNCATED,
    /** No instruction has these bytes. */
    ISA_UNKNOWN,
    /** An operand has a reserved value. */
    ISA_RESERVED,
    /** A LEB128 number has too many bytes or bits. */
    ISA_OVERLONG,
    /** An operand is out of range or off its step, or a vector has the wrong length. */
    ISA_DOES_NOT_FIT,
    /** With these operands, the bytes would decode as another instruction or case. */
    ISA_AMBIGUOUS,
    /** A `code` names no instruction or case. */
    ISA_BAD_CODE,
    /** The buffer is too short. */
    ISA_NO_ROOM
} isa_status;

/** Says what a status means, in words. It never gives NULL. */
static inline const char *isa_status_text(isa_status status) {
    switch (status) {
    case ISA_OK: return "no error";
    case ISA_TRUNCATED: return "the bytes end before the instruction does";
    case ISA_UNKNOWN: return "no instruction has these bytes";
    case ISA_RESERVED: return "an operand has a reserved value";
    case ISA_OVERLONG: return "a LEB128 number has too many bytes or bits";
    case ISA_DOES_NOT_FIT: return "an operand does not fit";
    case ISA_AMBIGUOUS: return "the bytes would decode as something else";
    case ISA_BAD_CODE: return "the code names no instruction or case";
    case ISA_NO_ROOM: return "the buffer is too short";
    default: return "no such status";
    }
}

/* The rest of this file serves the other headers, and is not for programs to use. */

/* A reader stays within `size`. It keeps its first error, and may be used after one. */
typedef struct isa_reader {
    const uint8_t *data;
    size_t size, at;
    isa_status status;
    /* How many LEB128 numbers it has read, and four bits for each: its width, if padded. */
    unsigned numbers;
    uint64_t widths;
} isa_reader;

/* A writer counts the bytes that it has no room for. It keeps its first error. */
typedef struct isa_writer {
    uint8_t *data;
    size_t capacity, size;
    isa_status status;
    /* The least widths of the LEB128 numbers to come, the next in the lowest four bits. */
    uint64_t widths;
} isa_writer;

static inline void isa_fail(isa_status *status, isa_status error) {
    if (*status == ISA_OK) *status = error;
}

static inline void isa_check_fit(isa_writer *out, bool fits) {
    if (!fits) isa_fail(&out->status, ISA_DOES_NOT_FIT);
}

static inline void isa_check_allowed(isa_status *status, bool is_allowed) {
    if (!is_allowed) isa_fail(status, ISA_RESERVED);
}

/* These two stand in for <string.h>, which a freestanding program lacks. */
static inline void isa_copy(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
}

static inline void isa_clear(void *to, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] = 0;
}

/* Bits `high` down to `low` of a number. */
static inline uint64_t isa_bits(uint64_t number, unsigned high, unsigned low) {
    return number << (63 - high) >> (63 - high + low);
}

/* Copies the sign of a number of `bits` bits into the bits above it. */
static inline uint64_t isa_extend(uint64_t number, unsigned bits) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return (number ^ sign) - sign;
}

/* Where byte `i` of `size` lies in a number, in the machine's byte order. */
static inline unsigned isa_shift(unsigned i, unsigned size) {
    return 8 * (ISA_BIG_ENDIAN ? size - 1 - i : i);
}

/* The next bytes as one number, with zeros for those that are missing. */
static inline uint64_t isa_peek(const isa_reader *in, unsigned size) {
    uint64_t word = 0;
    for (unsigned i = 0; i < size && i < in->size - in->at; i++)
        word |= (uint64_t)in->data[in->at + i] << isa_shift(i, size);
    return word;
}

static inline void isa_skip(isa_reader *in, unsigned size) {
    if (in->size - in->at < size) isa_fail(&in->status, ISA_TRUNCATED);
    else in->at += size;
}

/* Nothing matches. With fewer than `size` bytes left, more bytes might have. */
static inline void isa_no_match(isa_reader *in, size_t size) {
    isa_fail(&in->status, in->size - in->at < size ? ISA_TRUNCATED : ISA_UNKNOWN);
}

static inline uint64_t isa_get_fixed(isa_reader *in, unsigned size) {
    uint64_t number = isa_peek(in, size);
    isa_skip(in, size);
    return number;
}

static inline void isa_put_byte(isa_writer *out, uint64_t byte) {
    if (out->size < out->capacity) out->data[out->size] = (uint8_t)(byte & 0xff);
    out->size++;
}

/* Writes the first `size` bytes of a word that has `word_size`. */
static inline void isa_put_word(isa_writer *out, uint64_t word, unsigned word_size, unsigned size) {
    for (unsigned i = 0; i < size; i++) isa_put_byte(out, word >> isa_shift(i, word_size));
}

static inline void isa_put_fixed(isa_writer *out, uint64_t number, unsigned size) {
    isa_put_word(out, number, size, size);
}
