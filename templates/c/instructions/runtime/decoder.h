/** An iterator over a module's instructions. It borrows the module, and allocates nothing. */
typedef struct isa_decoder {
    isa_header header;
    bool big_endian;
    isa_status status;
    /** Of the next instruction, in bytes. After an error, where the fault is. */
    size_t offset;
    const uint8_t *data;
    size_t size;
    uint16_t *table;
    size_t table_count;
    uint16_t own_table[1024];
    /* Two recent offsets, as most ids are used soon after their definition. */
    size_t older, newer;
} isa_decoder;

static inline bool isa_fail(isa_decoder *decoder, isa_status status, size_t offset) {
    decoder->status = status;
    decoder->offset = offset;
    return false;
}

/** Reads the header. False after a fault, which `status` and `offset` then tell. */
static inline bool isa_open(isa_decoder *decoder, const void *data, size_t size) {
    const uint8_t *bytes = (const uint8_t *)data;
    const size_t magic_size = ISA_MAGIC_SIZE, header_size = ISA_HEADER_SIZE;
    for (size_t i = 0; i < sizeof *decoder; i++) ((unsigned char *)decoder)[i] = 0;
    decoder->data = bytes;
    decoder->size = size;
    decoder->offset = decoder->older = decoder->newer = header_size;
    decoder->table_count = sizeof decoder->own_table / sizeof *decoder->own_table;
    if (size < magic_size) return isa_fail(decoder, ISA_ERROR_TRUNCATED, size);
    bool big = ISA_BIG_ENDIAN;
    if (ISA_EITHER_ORDER && isa_load(bytes, magic_size, big) != ISA_MAGIC) big = !big;
    if (isa_load(bytes, magic_size, big) != ISA_MAGIC) return isa_fail(decoder, ISA_ERROR_BAD_MAGIC, 0);
    if (size < header_size) return isa_fail(decoder, ISA_ERROR_TRUNCATED, size);
    decoder->big_endian = big;
    isa_read_header(&decoder->header, bytes, big);
    return true;
}

/**
 * Gives the decoder room for the ids below `count`, before the first instruction.
 *
 * Its own is for ids below 1024. It finds the types of others by reading the module again,
 * which in a large module is slow.
 */
static inline void isa_use_table(isa_decoder *decoder, uint16_t *table, size_t count) {
    for (size_t i = 0; i < count; i++) table[i] = 0;
    decoder->table = table;
    decoder->table_count = count;
}

static inline bool isa_id_at(const isa_instruction *instruction, size_t position, uint32_t *id) {
    if ((position + 1) * ISA_ID_SIZE > instruction->size) return false;
    const uint8_t *bytes = instruction->operands + position * ISA_ID_SIZE;
    *id = (uint32_t)isa_load(bytes, ISA_ID_SIZE, instruction->big_endian);
    return true;
}

static inline bool isa_leading_id(const isa_instruction *instruction, isa_category category, uint32_t *id) {
    for (size_t i = 0; instruction->info && i < 2 && i < instruction->info->operand_count; i++)
        if (isa_kinds[instruction->info->operands[i].kind].category == category)
            return isa_id_at(instruction, i, id);
    return false;
}

/** Whether the instruction has a result, which is then in `id`. */
static inline bool isa_result(const isa_instruction *instruction, uint32_t *id) {
    return isa_leading_id(instruction, ISA_CATEGORY_RESULT, id);
}

static inline bool isa_result_type(const isa_instruction *instruction, uint32_t *id) {
    return isa_leading_id(instruction, ISA_CATEGORY_RESULT_TYPE, id);
}

/* Reads the head at `offset`. If it gives no length, the operands reach to the module's end. */
static inline isa_status isa_read_head(const isa_decoder *decoder, size_t offset, isa_instruction *out) {
    size_t left = decoder->size - offset, size = left;
    if (left < ISA_HEAD_SIZE) return ISA_ERROR_TRUNCATED;
    uint64_t head = isa_load(decoder->data + offset, ISA_HEAD_SIZE, decoder->big_endian);
    out->code = (isa_code)(head >> ISA_OPCODE_SHIFT & ((1u << ISA_OPCODE_BITS) - 1));
    out->info = isa_code_info(out->code);
    if (ISA_HAS_LENGTH) {
        uint64_t words = head >> ISA_LENGTH_SHIFT & ISA_MAX_WORDS;
        if (words * ISA_WORD < ISA_HEAD_SIZE) return ISA_ERROR_BAD_LENGTH;
        if (words * ISA_WORD > left) return ISA_ERROR_TRUNCATED;
        size = (size_t)words * ISA_WORD;
    } else if (!out->info) {
        return ISA_ERROR_UNKNOWN_OPCODE;
    }
    out->offset = offset;
    out->operands = decoder->data + offset + ISA_HEAD_SIZE;
    out->size = size - ISA_HEAD_SIZE;
    out->big_endian = decoder->big_endian;
    out->subject = 0;
    return ISA_OK;
}

static inline bool isa_operand_at(const isa_instruction *instruction, int position, isa_operand *out) {
    isa_operands it;
    isa_begin_operands(&it, instruction);
    while (position >= 0 && isa_next_operand(&it, out))
        if (out->info == instruction->info->operands + position) return true;
    return false;
}

static inline uint16_t isa_import_entry(const isa_operand *name) {
    for (size_t set = 1; set < sizeof isa_sets / sizeof *isa_sets; set++) {
        const char *wanted = isa_sets[set].imported_as;
        size_t i = 0;
        while (i < name->value && (uint8_t)wanted[i] == isa_text_byte(name, i) && wanted[i + 1]) i++;
        bool is_last = !wanted[i + 1];
        bool is_same = i + 1 == name->value && (uint8_t)wanted[i] == isa_text_byte(name, i);
        if (is_last && (wanted[i] == '*' || is_same)) return (uint16_t)(ISA_ID_ENTRY_IMPORT + set);
    }
    return 0;
}

/* Whether it declares a number type or an import, whose entry is then in `entry`. */
static inline bool isa_declares(const isa_instruction *instruction, uint16_t *entry) {
    const isa_role *role = instruction->info ? instruction->info->role : NULL;
    isa_operand operand;
    *entry = 0;
    if (!role || (role->imports < 0 && role->bits < 0)) return false;
    if (isa_operand_at(instruction, role->imports, &operand)) *entry = isa_import_entry(&operand);
    if (!isa_operand_at(instruction, role->bits, &operand)) return true;
    uint64_t bits = operand.value;
    unsigned number_class = role->is_float ? ISA_NUMBER_FLOAT : ISA_NUMBER_UNSIGNED;
    if (role->is_float && isa_operand_at(instruction, role->format, &operand))
        number_class = ISA_NUMBER_OTHER_FLOAT;
    if (!role->is_float && isa_operand_at(instruction, role->sign, &operand) && operand.value)
        number_class = ISA_NUMBER_SIGNED;
    if (bits && bits <= ISA_ID_ENTRY_DETAIL) *entry = (uint16_t)(ISA_ID_ENTRY_TYPE | number_class << 12 | bits);
    return true;
}

static inline uint16_t isa_entry_of_value(uint16_t type) {
    return (uint16_t)(type & ISA_ID_ENTRY_TYPE ? type ^ ISA_ID_ENTRY_TYPE : 0);
}

static inline bool isa_find_result(const isa_decoder *decoder, uint32_t id, size_t from, size_t before, isa_instruction *out) {
    uint32_t result;
    for (; from < before && !isa_read_head(decoder, from, out); from += ISA_HEAD_SIZE + out->size)
        if (isa_result(out, &result) && result == id) return true;
    return false;
}

/* The entry of `id` at the offset `before`, from the table or else from the module. */
static inline uint16_t isa_recall(const isa_decoder *decoder, uint32_t id, size_t before, bool may_be_value) {
    if (id < decoder->table_count) return (decoder->table ? decoder->table : decoder->own_table)[id];
    isa_instruction earlier;
    uint32_t type;
    uint16_t entry;
    if (!isa_find_result(decoder, id, decoder->older, before, &earlier) &&
        !isa_find_result(decoder, id, ISA_HEADER_SIZE, before, &earlier)) return 0;
    if (isa_declares(&earlier, &entry) || !may_be_value || !isa_result_type(&earlier, &type)) return entry;
    return isa_entry_of_value(isa_recall(decoder, type, earlier.offset, false));
}

static inline void isa_record_ids(isa_decoder *decoder, isa_instruction *instruction) {
    const isa_role *role = instruction->info ? instruction->info->role : NULL;
    uint32_t id, type;
    uint16_t entry;
    if (instruction->offset - decoder->newer > 2048) {
        decoder->older = decoder->newer;
        decoder->newer = instruction->offset;
    }
    if (role && role->subject >= 0 && isa_id_at(instruction, (size_t)role->subject, &id))
        instruction->subject = isa_recall(decoder, id, instruction->offset, true);
    if (!isa_result(instruction, &id) || id >= decoder->table_count) return;
    if (!isa_declares(instruction, &entry)) {
        if (!isa_result_type(instruction, &type)) return;
        entry = isa_entry_of_value(isa_recall(decoder, type, instruction->offset, false));
    }
    (decoder->table ? decoder->table : decoder->own_table)[id] = entry;
}

/**
 * The next instruction, with its operands checked.
 *
 * False at the end, and after a fault, which `status` and `offset` then tell.
 */
static inline bool isa_next(isa_decoder *decoder, isa_instruction *out) {
    if (decoder->status || decoder->offset == decoder->size) return false;
    decoder->status = isa_read_head(decoder, decoder->offset, out);
    if (decoder->status) return false;
    if (ISA_TRACKS_IDS) isa_record_ids(decoder, out);
    isa_operands it;
    isa_operand operand;
    isa_begin_operands(&it, out);
    while (isa_next_operand(&it, &operand)) {}
    out->size = it.position;
    decoder->offset += ISA_HEAD_SIZE + it.position;
    decoder->status = it.status;
    return !it.status;
}

/**
 * Decodes and checks the instruction that starts `offset` bytes into `data`.
 *
 * If `data` is a whole module, it gives the byte order and the types of literals. Finding a type
 * reads the module up to `offset`, so isa_next is the quicker way through all its instructions.
 */
static inline isa_status isa_decode(const void *data, size_t size, size_t offset, isa_instruction *out) {
    isa_decoder decoder;
    const size_t magic_size = ISA_MAGIC_SIZE, header_size = ISA_HEADER_SIZE;
    if (offset >= size) return ISA_ERROR_TRUNCATED;
    if (!isa_open(&decoder, data, size) || !magic_size || offset < header_size) {
        decoder.big_endian = ISA_BIG_ENDIAN;
        decoder.status = ISA_OK;
    } else {
        /* With no table, the decoder searches the module for each id. */
        decoder.table_count = 0;
    }
    decoder.offset = offset;
    isa_next(&decoder, out);
    return decoder.status;
}
