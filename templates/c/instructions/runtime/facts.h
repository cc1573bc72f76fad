typedef enum isa_quantifier { ISA_ONE, ISA_OPTIONAL, ISA_MANY } isa_quantifier;

/** How the operands of a kind are read. */
typedef enum isa_category {
    ISA_CATEGORY_ID,
    ISA_CATEGORY_RESULT,
    ISA_CATEGORY_RESULT_TYPE,
    ISA_CATEGORY_UNSIGNED,
    ISA_CATEGORY_SIGNED,
    ISA_CATEGORY_FLOAT,
    ISA_CATEGORY_STRING,
    /** As wide as a type that was declared earlier. */
    ISA_CATEGORY_TYPED_NUMBER,
    /** An instruction of this set, whose operands follow. */
    ISA_CATEGORY_OPCODE,
    /** An instruction of an imported set, whose operands follow. */
    ISA_CATEGORY_EXTENDED_OPCODE,
    ISA_CATEGORY_TUPLE,
    ISA_CATEGORY_ENUM,
    ISA_CATEGORY_MASK,
    /** The rest of an instruction, after something unknown. */
    ISA_CATEGORY_UNKNOWN
} isa_category;

/** An operand of an instruction, a parameter of an enumerant or a part of a tuple. */
typedef struct isa_operand_info {
    const char *name;
    /** An index into isa_kinds. */
    unsigned kind;
    isa_quantifier quantifier;
} isa_operand_info;

/** What an instruction means to the decoder. Numbers are positions of operands, or -1. */
typedef struct isa_role {
    /** The id whose definition decides how the rest is read. */
    int subject;
    int imports;
    int bits, sign, format;
    bool is_float;
} isa_role;

/** An instruction or an enumerant. The lists of names end in NULL. */
typedef struct isa_info {
    const char *name;
    uint32_t value;
    const isa_operand_info *operands;
    size_t operand_count;
    const char *const *aliases;
    /** Any one of these enables it. */
    const char *const *capabilities;
    const char *const *extensions;
    const char *group;
    /** The first and the last version that have it without an extension, or "". */
    const char *since;
    const char *until;
    bool provisional;
    const isa_role *role;
} isa_info;

typedef struct isa_kind_info {
    const char *name;
    isa_category category;
    /** In bytes, where the size is fixed. */
    size_t size;
    /** Its value decides what follows it. */
    bool has_params;
    /** In order of value. */
    const isa_info *enumerants;
    size_t enumerant_count;
    const isa_operand_info *parts;
    size_t part_count;
} isa_kind_info;

typedef struct isa_set_info {
    const char *name;
    const char *version;
    /** The name by which a module imports it. A closing `*` stands for any ending. */
    const char *imported_as;
    /** In order of opcode. */
    const isa_info *instructions;
    size_t instruction_count;
} isa_set_info;

/** The enumerant or instruction with this value, or NULL. */
static inline const isa_info *isa_find(const isa_info *entries, size_t count, uint64_t value) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle].value == value) return &entries[middle];
        if (entries[middle].value < value) low = middle + 1;
        else high = middle;
    }
    return NULL;
}
