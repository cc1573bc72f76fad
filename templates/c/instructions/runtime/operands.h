typedef enum isa_status {
    ISA_OK,
    ISA_ERROR_TRUNCATED,
    ISA_ERROR_BAD_MAGIC,
    ISA_ERROR_BAD_LENGTH,
    ISA_ERROR_MISSING_OPERAND,
    ISA_ERROR_EXTRA_OPERAND,
    ISA_ERROR_BAD_STRING,
    ISA_ERROR_UNKNOWN_OPCODE,
    ISA_ERROR_BAD_VALUE,
    ISA_ERROR_TOO_LONG,
    ISA_ERROR_NO_ROOM
} isa_status;

static inline const char *isa_status_text(isa_status status) {
    switch (status) {
    case ISA_OK: break;
    case ISA_ERROR_TRUNCATED: return "the module is cut short";
    case ISA_ERROR_BAD_MAGIC: return "the magic number is wrong";
    case ISA_ERROR_BAD_LENGTH: return "an instruction is shorter than its opcode";
    case ISA_ERROR_MISSING_OPERAND: return "an operand is missing";
    case ISA_ERROR_EXTRA_OPERAND: return "an instruction has too many operands";
    case ISA_ERROR_BAD_STRING: return "a string does not end in NULs";
    case ISA_ERROR_UNKNOWN_OPCODE: return "an opcode is unknown, and so is its length";
    case ISA_ERROR_BAD_VALUE: return "a value does not fit its operand";
    case ISA_ERROR_TOO_LONG: return "an instruction is too long";
    case ISA_ERROR_NO_ROOM: return "the buffer is too small";
    }
    return "no error";
}

/** The class of a typed number. */
typedef enum isa_number_class {
    ISA_NUMBER_UNKNOWN,
    ISA_NUMBER_UNSIGNED,
    ISA_NUMBER_SIGNED,
    ISA_NUMBER_FLOAT,
    /** A float in a format outside IEEE 754. */
    ISA_NUMBER_OTHER_FLOAT
} isa_number_class;

/* An entry in the table of ids packs a class above a width or the index of a set. The top
   bit says that the id is a type, and not a value of it. */
enum { ISA_ID_ENTRY_DETAIL = 0x0fff, ISA_ID_ENTRY_IMPORT = 0x5000, ISA_ID_ENTRY_TYPE = 0x8000 };

typedef struct isa_instruction {
    isa_code code;
    /** NULL if the opcode is unknown. */
    const isa_info *info;
    /** In bytes from the start of the module. */
    size_t offset;
    /** The bytes after the opcode. */
    const uint8_t *operands;
    size_t size;
    bool big_endian;
    /* The entry of the id that decides how its operands are read. */
    uint16_t subject;
} isa_instruction;

/** One operand as it is stored. Parameters and the parts of a tuple are operands too. */
typedef struct isa_operand {
    isa_category category;
    /** NULL if the category is unknown. */
    const isa_operand_info *info;
    /** The lowest 64 bits of a number or an id, or the length of a string. */
    uint64_t value;
    /** The facts of an enumerant or an opcode, or NULL. */
    const isa_info *entry;
    /** The type of a typed number. */
    isa_number_class number_class;
    unsigned number_bits;
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
} isa_operand;

/* What is still to be read: a list of operands, or the parameters of a mask's bits. */
typedef struct isa_frame {
    const isa_operand_info *next;
    size_t count;
    const isa_kind_info *mask;
    uint32_t bits;
    bool is_named;
} isa_frame;

/** An iterator over an instruction's operands. */
typedef struct isa_operands {
    isa_status status;
    /** The bytes read. After an error, where the fault is. */
    size_t position;
    isa_instruction of;
    /* A value was unknown, so words may be left over. */
    bool unknown;
    /* The rest was kept as raw words, so operands may be missing. */
    bool lost;
    /* These are the operands of an embedded opcode. */
    bool embedded;
    size_t depth;
    isa_frame stack[ISA_STACK_DEPTH];
} isa_operands;

/** The facts of an opcode, or NULL. */
static inline const isa_info *isa_code_info(uint64_t code) {
    return isa_find(isa_sets[0].instructions, isa_sets[0].instruction_count, code);
}

/** The extended set that an instruction invokes, or NULL. */
static inline const isa_set_info *isa_extended_set(const isa_instruction *instruction) {
    if ((instruction->subject & ~ISA_ID_ENTRY_DETAIL) != ISA_ID_ENTRY_IMPORT) return NULL;
    return isa_sets + (instruction->subject & ISA_ID_ENTRY_DETAIL);
}

/** An instruction's length in bytes, with its opcode. */
static inline size_t isa_instruction_size(const isa_instruction *instruction) {
    return ISA_HEAD_SIZE + instruction->size;
}

/* The index of a number's byte, counting `position` from the least significant. */
static inline size_t isa_byte_place(size_t position, size_t size, bool big_endian) {
    return !big_endian ? position : ISA_LOW_WORD_FIRST ? position ^ (ISA_WORD - 1) : size - 1 - position;
}

static inline uint64_t isa_load(const uint8_t *bytes, size_t size, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size && i < 8; i++)
        value |= (uint64_t)bytes[isa_byte_place(i, size, big_endian)] << (8 * i);
    return value;
}

static inline uint8_t isa_text_byte(const isa_operand *operand, size_t position) {
    return operand->bytes[operand->big_endian ? position ^ (ISA_WORD - 1) : position];
}

/** Copies as much of a string as fits, and a NUL. Returns its whole length. */
static inline size_t isa_copy_text(const isa_operand *operand, char *out, size_t capacity) {
    size_t length = operand->category == ISA_CATEGORY_STRING ? (size_t)operand->value : 0, i = 0;
    for (; i < length && i + 1 < capacity; i++) out[i] = (char)isa_text_byte(operand, i);
    if (capacity) out[i] = 0;
    return length;
}

static inline isa_frame *isa_push(isa_operands *it, const isa_operand_info *next, size_t count) {
    isa_frame frame = {next, count, NULL, 0, false};
    it->stack[it->depth] = frame;
    return &it->stack[it->depth++];
}

static inline void isa_begin_operands(isa_operands *it, const isa_instruction *instruction) {
    it->status = ISA_OK;
    it->position = it->depth = 0;
    it->of = *instruction;
    it->unknown = it->lost = !instruction->info;
    it->embedded = false;
    if (instruction->info) isa_push(it, it->of.info->operands, it->of.info->operand_count);
}

/* What is left is one unknown operand. */
static inline void isa_rest_is_unknown(isa_operands *it) {
    it->depth = 0;
    it->unknown = true;
}

static inline void isa_push_params(isa_operands *it, const isa_info *entry) {
    if (entry) isa_push(it, entry->operands, entry->operand_count);
    else if (ISA_HAS_LENGTH) isa_rest_is_unknown(it);
}

/* The next operand that has bytes of its own, or NULL. */
static inline const isa_operand_info *isa_next_expected(isa_operands *it) {
    while (it->depth) {
        isa_frame *top = &it->stack[it->depth - 1];
        if (top->bits) {
            uint32_t bit = top->bits & (0u - top->bits);
            const isa_info *entry = isa_find(top->mask->enumerants, top->mask->enumerant_count, bit);
            top->bits ^= bit;
            if (entry || !top->is_named) isa_push_params(it, entry);
            continue;
        }
        if (!top->count) {
            it->depth--;
            continue;
        }
        const isa_operand_info *info = top->next;
        const isa_kind_info *kind = &isa_kinds[info->kind];
        isa_category category = kind->category;
        bool is_present = it->position < it->of.size || (info->quantifier == ISA_ONE && !it->lost);
        if (!is_present || info->quantifier != ISA_MANY) top->next++, top->count--;
        if (!is_present) continue;
        if (category == ISA_CATEGORY_TUPLE) isa_push(it, kind->parts, kind->part_count);
        else if (!it->embedded) return info;
        else if (category == ISA_CATEGORY_OPCODE || category == ISA_CATEGORY_EXTENDED_OPCODE ||
                 category == ISA_CATEGORY_TYPED_NUMBER) isa_rest_is_unknown(it);
        else if (category != ISA_CATEGORY_RESULT && category != ISA_CATEGORY_RESULT_TYPE) return info;
    }
    return NULL;
}

static inline isa_status isa_read_text(isa_operand *out, size_t left) {
    size_t length = 0;
    while (length < left && out->bytes[length]) length++;
    if (length == left) return ISA_ERROR_BAD_STRING;
    out->size = (length / ISA_WORD + 1) * ISA_WORD;
    if (out->size > left) return ISA_ERROR_TRUNCATED;
    for (length = out->size - ISA_WORD; isa_text_byte(out, length); length++) {}
    out->value = length;
    for (; length < out->size; length++)
        if (isa_text_byte(out, length)) return ISA_ERROR_BAD_STRING;
    return ISA_OK;
}

/* A number of an unknown type takes all that is left. */
static inline void isa_size_number(isa_operands *it, isa_operand *out, size_t left) {
    unsigned number_class = it->of.subject >> 12 & 7;
    if (number_class && number_class <= ISA_NUMBER_OTHER_FLOAT) {
        out->number_class = (isa_number_class)number_class;
        out->number_bits = it->of.subject & ISA_ID_ENTRY_DETAIL;
        out->size = (out->number_bits + 8 * ISA_WORD - 1) / (8 * ISA_WORD) * ISA_WORD;
    } else {
        it->lost = true;
        if (left > out->size) out->size = left;
    }
}

/* Looks a value up, and expects what follows it. */
static inline void isa_follow(isa_operands *it, const isa_kind_info *kind, isa_operand *out) {
    const isa_set_info *set = isa_extended_set(&it->of);
    out->entry = isa_find(kind->enumerants, kind->enumerant_count, out->value);
    if (kind->category == ISA_CATEGORY_OPCODE) {
        it->embedded = true;
        isa_push_params(it, out->entry = isa_code_info(out->value));
    } else if (kind->category == ISA_CATEGORY_EXTENDED_OPCODE && set) {
        out->entry = isa_find(set->instructions, set->instruction_count, out->value);
        if (out->entry) isa_push_params(it, out->entry);
    } else if (kind->category == ISA_CATEGORY_ENUM) {
        if (kind->has_params) isa_push_params(it, out->entry);
        else if (!out->entry) it->unknown = true;
    } else if (kind->category == ISA_CATEGORY_MASK && kind->has_params) {
        isa_frame *frame = isa_push(it, NULL, 0);
        frame->mask = kind;
        frame->bits = (uint32_t)out->value;
        frame->is_named = out->entry != NULL;
    } else if (kind->category == ISA_CATEGORY_MASK && !out->entry) {
        for (uint64_t bit = 1; bit <= out->value; bit <<= 1)
            if (out->value & bit && !isa_find(kind->enumerants, kind->enumerant_count, bit))
                it->unknown = true;
    }
}

/** False at the end, and after a fault, which `status` and `position` then tell. */
static inline bool isa_next_operand(isa_operands *it, isa_operand *out) {
    if (it->status) return false;
    const isa_operand_info *info = isa_next_expected(it);
    size_t left = it->of.size - it->position;
    if (!info && (!left || !ISA_HAS_LENGTH)) return false;
    isa_operand rest = {ISA_CATEGORY_UNKNOWN, info, 0, NULL, ISA_NUMBER_UNKNOWN, 0,
                        left ? it->of.operands + it->position : NULL, left, it->of.big_endian};
    *out = rest;
    if (!info) {
        if (it->unknown) it->position += left;
        else it->status = ISA_ERROR_EXTRA_OPERAND;
        return it->unknown;
    }
    const isa_kind_info *kind = &isa_kinds[info->kind];
    out->category = kind->category;
    out->size = kind->size;
    if (kind->category == ISA_CATEGORY_TYPED_NUMBER) isa_size_number(it, out, left);
    if (out->size > left) it->status = ISA_HAS_LENGTH ? ISA_ERROR_MISSING_OPERAND : ISA_ERROR_TRUNCATED;
    else if (kind->category == ISA_CATEGORY_STRING) it->status = isa_read_text(out, left);
    else out->value = isa_load(out->bytes, out->size, out->big_endian);
    if (it->status) return false;
    if (kind->category == ISA_CATEGORY_SIGNED) {
        uint64_t sign = (uint64_t)1 << (8 * out->size - 1);
        out->value = (out->value ^ sign) - sign;
    }
    isa_follow(it, kind, out);
    it->position += out->size;
    return true;
}
