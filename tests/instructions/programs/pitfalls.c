/* The operands of pitfalls.spvasm, found with no table of ids at all. */
#include <inttypes.h>
#include <isa.h>
#include <stdio.h>

_Static_assert(ISA_CODE_ENTRY_POINT == 15 && ISA_DIM_1D == 0 && ISA_MEMORY_ACCESS_NONE == 0, "");
_Static_assert(ISA_CODE_REPORT_INTERSECTION_NV == ISA_CODE_REPORT_INTERSECTION_KHR, "");
_Static_assert(ISA_COOPERATIVE_MATRIX_OPERANDS_SATURATING_ACCUMULATION_KHR == 0x10, "");

int main(int count, char **arguments) {
    static uint8_t module[4096];
    FILE *file = fopen(arguments[count - 1], "rb");
    isa_decoder decoder;
    isa_instruction instruction;
    isa_open(&decoder, module, fread(module, 1, sizeof module, file));
    isa_use_table(&decoder, NULL, 0);
    while (isa_next(&decoder, &instruction)) {
        isa_operands operands;
        isa_operand operand;
        printf("%s", instruction.info->name);
        for (isa_begin_operands(&operands, &instruction); isa_next_operand(&operands, &operand);) {
            char text[5];
            if (isa_copy_text(&operand, text, sizeof text)) printf(" %s", text);
            else if (operand.entry) printf(" %s", operand.entry->name);
            else printf(" %s=%" PRIx64, operand.info->name, operand.value);
        }
        puts("");
    }
    return fclose(file) || decoder.status;
}
