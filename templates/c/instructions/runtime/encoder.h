typedef enum isa_argument_type {
    ISA_ARGUMENT_UNSIGNED,
    ISA_ARGUMENT_SIGNED,
    ISA_ARGUMENT_FLOAT,
    ISA_ARGUMENT_TEXT,
    ISA_ARGUMENT_BITS,
    ISA_ARGUMENT_DECODED
} isa_argument_type;

/** An operand to encode. Make one with the functions below. */
typedef struct isa_argument {
    isa_argument_type type;
    isa_operand operand;
} isa_argument;

static inline isa_argument isa_make_argument(isa_argument_type type, uint64_t value, size_t size) {
    isa_argument argument = {type, {ISA_CATEGORY_UNKNOWN, NULL, value, NULL, ISA_NUMBER_UNKNOWN, 0, NULL, size, false}};
    return argument;
}

static inline void isa_copy_bytes(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
}

/** An id, an enumerant, a mask, an opcode or an integer. */
static inline isa_argument isa_unsigned_argument(uint64_t value) {
    return isa_make_argument(ISA_ARGUMENT_UNSIGNED, value, 0);
}

static inline isa_argument isa_signed_argument(int64_t value) {
    return isa_make_argument(ISA_ARGUMENT_SIGNED, (uint64_t)value, 0);
}

static inline isa_argument isa_float_argument(double value) {
    uint64_t bits;
    isa_copy_bytes(&bits, &value, sizeof bits);
    return isa_make_argument(ISA_ARGUMENT_FLOAT, bits, 0);
}

/** A string, which the argument borrows. */
static inline isa_argument isa_text_argument(const char *text) {
    isa_argument argument = isa_make_argument(ISA_ARGUMENT_TEXT, 0, 0);
    argument.operand.bytes = (const uint8_t *)text;
    while (text && text[argument.operand.value]) argument.operand.value++;
    return argument;
}

/** A literal as wide as its type. No module gives that type here, so this is its bits and its size in bytes. */
static inline isa_argument isa_bits_argument(uint64_t bits, size_t size) {
    return isa_make_argument(ISA_ARGUMENT_BITS, bits, size);
}

/** An operand that was decoded. The argument borrows its bytes. */
static inline isa_argument isa_decoded_argument(const isa_operand *operand) {
    isa_argument argument = {ISA_ARGUMENT_DECODED, *operand};
    return argument;
}

/* The output. It counts the bytes that it has no room for. */
typedef struct isa_output {
    uint8_t *bytes;
    size_t capacity, size;
} isa_output;

static inline void isa_put_byte(isa_output *out, size_t position, uint8_t byte) {
    if (out->size + position < out->capacity) out->bytes[out->size + position] = byte;
}

static inline void isa_put_number(isa_output *out, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        isa_put_byte(out, isa_byte_place(i, size, ISA_BIG_ENDIAN), (uint8_t)(value >> (8 * i)));
    out->size += size;
}

static inline void isa_put_text(isa_output *out, const isa_operand *text) {
    size_t size = ((size_t)text->value / ISA_WORD + 1) * ISA_WORD;
    for (size_t i = 0; i < size; i++)
        isa_put_byte(out, ISA_BIG_ENDIAN ? i ^ (ISA_WORD - 1) : i, (uint8_t)(i < text->value ? isa_text_byte(text, i) : 0));
    out->size += size;
}

/* Copies a decoded operand, which may have the other byte order. */
static inline void isa_put_decoded(isa_output *out, const isa_operand *operand) {
    bool by_words = operand->category == ISA_CATEGORY_STRING || operand->category == ISA_CATEGORY_UNKNOWN;
    size_t step = by_words ? ISA_WORD : operand->size;
    for (size_t start = 0; start < operand->size; start += step, out->size += step)
        for (size_t i = 0; i < step; i++)
            isa_put_byte(out, isa_byte_place(i, step, ISA_BIG_ENDIAN),
                         operand->bytes[start + isa_byte_place(i, step, operand->big_endian)]);
}

/* Returns false if the value is finite and too large for the size. */
static inline bool isa_put_float(isa_output *out, uint64_t bits, size_t size) {
    if (size == 4) {
        /* These are the bits of the least double that rounds to infinity, and of infinity. */
        uint64_t magnitude = bits << 1 >> 1;
        if (magnitude >= 0x47effffff0000000u && magnitude < 0x7ff0000000000000u) return false;
        double wide;
        uint32_t narrow_bits;
        isa_copy_bytes(&wide, &bits, sizeof wide);
        float narrow = (float)wide;
        isa_copy_bytes(&narrow_bits, &narrow, sizeof narrow);
        bits = narrow_bits;
    }
    isa_put_number(out, bits, size);
    return true;
}

/* Returns false if the argument does not fit an operand of this category and size. */
static inline bool isa_put_argument(isa_output *out, const isa_argument *argument, isa_category category, size_t size) {
    const isa_operand *given = &argument->operand;
    uint64_t value = given->value, most = UINT64_MAX >> (64 - 8 * size);
    switch (argument->type) {
    case ISA_ARGUMENT_DECODED: {
        bool varies = category == ISA_CATEGORY_STRING || category == ISA_CATEGORY_TYPED_NUMBER;
        bool is_any = category == ISA_CATEGORY_UNKNOWN || given->category == ISA_CATEGORY_UNKNOWN;
        bool are_ids = category <= ISA_CATEGORY_RESULT_TYPE && given->category <= ISA_CATEGORY_RESULT_TYPE;
        if (!is_any && !are_ids && (given->category != category || (!varies && given->size != size))) return false;
        isa_put_decoded(out, given);
        return true;
    }
    case ISA_ARGUMENT_TEXT:
        if (!given->bytes || (category != ISA_CATEGORY_STRING && category != ISA_CATEGORY_UNKNOWN)) return false;
        isa_put_text(out, given);
        return true;
    case ISA_ARGUMENT_FLOAT:
        return category == ISA_CATEGORY_FLOAT && isa_put_float(out, value, size);
    case ISA_ARGUMENT_BITS:
        size = given->size;
        if (category != ISA_CATEGORY_TYPED_NUMBER || !size || size > 8 || size % ISA_WORD) return false;
        if (size < 8 && value >> (8 * size)) return false;
        break;
    case ISA_ARGUMENT_SIGNED:
    case ISA_ARGUMENT_UNSIGNED:
        if (category == ISA_CATEGORY_STRING || category == ISA_CATEGORY_FLOAT || category == ISA_CATEGORY_TYPED_NUMBER)
            return false;
        if (category == ISA_CATEGORY_SIGNED) most >>= 1;
        if (argument->type == ISA_ARGUMENT_SIGNED && value >> 63) {
            if (category != ISA_CATEGORY_SIGNED || ~value > most) return false;
        } else if (value > most) {
            return false;
        }
        break;
    }
    isa_put_number(out, value, size);
    return true;
}

/**
 * Encodes one instruction into `buffer`, in the set's usual byte order.
 *
 * The arguments are its operands in order, with parameters and the parts of tuples among them.
 * `size` gets the instruction's length in bytes, also with ISA_ERROR_NO_ROOM.
 */
static inline isa_status isa_encode(isa_code code, const isa_argument *arguments, size_t count, void *buffer, size_t capacity, size_t *size) {
    isa_instruction instruction = {code, isa_code_info(code), 0, NULL, 0, ISA_BIG_ENDIAN, 0};
    isa_output out = {(uint8_t *)buffer, capacity, ISA_HEAD_SIZE};
    isa_operands it;
    bool invokes = false;
    *size = 0;
    if ((uint64_t)code >> ISA_OPCODE_BITS) return ISA_ERROR_BAD_VALUE;
    if (!ISA_HAS_LENGTH && !instruction.info) return ISA_ERROR_UNKNOWN_OPCODE;
    /* The decoder's iterator says what comes next. It counts arguments here, and not bytes. */
    instruction.size = count;
    for (isa_begin_operands(&it, &instruction); it.position < count; it.position++) {
        const isa_argument *argument = &arguments[it.position];
        const isa_operand_info *info = isa_next_expected(&it);
        if (!info && !(it.unknown && ISA_HAS_LENGTH)) return ISA_ERROR_EXTRA_OPERAND;
        const isa_kind_info *kind = info ? &isa_kinds[info->kind] : NULL;
        /* The operands of an extended instruction are declared as ids, but need not be. */
        isa_category category = kind && !invokes ? kind->category : ISA_CATEGORY_UNKNOWN;
        if (!isa_put_argument(&out, argument, category, kind ? kind->size : ISA_WORD)) return ISA_ERROR_BAD_VALUE;
        isa_operand written = argument->operand;
        if (kind) isa_follow(&it, kind, &written);
        invokes = invokes || category == ISA_CATEGORY_EXTENDED_OPCODE;
        if (argument->type == ISA_ARGUMENT_DECODED && !written.number_class)
            it.lost = it.lost || written.category == ISA_CATEGORY_TYPED_NUMBER || written.category == ISA_CATEGORY_UNKNOWN;
    }
    if (isa_next_expected(&it)) return ISA_ERROR_MISSING_OPERAND;
    uint64_t words = ISA_HAS_LENGTH ? out.size / ISA_WORD : 0;
    if (words > ISA_MAX_WORDS) return ISA_ERROR_TOO_LONG;
    *size = out.size;
    out.size = 0;
    isa_put_number(&out, (uint64_t)code << ISA_OPCODE_SHIFT | words << ISA_LENGTH_SHIFT, ISA_HEAD_SIZE);
    return *size > capacity ? ISA_ERROR_NO_ROOM : ISA_OK;
}
