/* A verdict for each module of a bundle, as common.rs gives it. */
#include <inttypes.h>
#include <isa.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t sum;

static void add(uint64_t value) { sum = sum * 1000003 + value; }

static void add_operand(const isa_operand *operand) {
    add(operand->size);
    if (operand->category != ISA_CATEGORY_STRING) {
        add(operand->value);
        return;
    }
    size_t length = isa_copy_text(operand, NULL, 0);
    char *text = malloc(length + 1);
    isa_copy_text(operand, text, length + 1);
    for (char *next = text; *next; next++) add((uint8_t)*next);
    free(text);
}

static void judge(const uint8_t *module, size_t size) {
    static uint16_t table[1 << 14];
    isa_decoder decoder;
    isa_instruction instruction;
    isa_open(&decoder, module, size);
    isa_use_table(&decoder, table, sizeof table / sizeof *table);
    for (sum = 0; isa_next(&decoder, &instruction);) {
        uint32_t result = 0;
        isa_result(&instruction, &result);
        add(instruction.code), add(instruction.offset), add(result);
        isa_operands operands;
        isa_operand operand;
        isa_begin_operands(&operands, &instruction);
        while (isa_next_operand(&operands, &operand)) add_operand(&operand);
        if (operands.status) abort();
    }
    if (decoder.status) printf("at byte %zu: %s\n", decoder.offset, isa_status_text(decoder.status));
    else printf("%" PRIu64 "\n", sum);
}

int main(int count, char **arguments) {
    FILE *bundle = fopen(arguments[count - 1], "rb");
    for (uint32_t size; fread(&size, 4, 1, bundle);) {
        /* Exactly as large as the module, so that ASan sees a read past its end. */
        uint8_t *module = malloc(size);
        if (fread(module, 1, size, bundle) != size) abort();
        judge(module, size);
        free(module);
    }
    return fclose(bundle);
}
