/* For each offset of each input: the instruction there, encoded again. */
#include <isa.h>
#include <stdio.h>
#include <stdlib.h>

static void encode_again(const isa_instruction *instruction) {
    size_t size, count = 0, length = isa_instruction_size(instruction);
    isa_argument *arguments = malloc(length * sizeof *arguments);
    isa_operands operands;
    isa_operand operand;
    for (isa_begin_operands(&operands, instruction); isa_next_operand(&operands, &operand);)
        arguments[count++] = isa_decoded_argument(&operand);
    uint8_t *tight = malloc(length - 1), *bytes = malloc(length);
    if (isa_encode(instruction->code, arguments, count, tight, length - 1, &size) != ISA_ERROR_NO_ROOM) printf("?");
    if (size != length || isa_encode(instruction->code, arguments, count, bytes, length, &size)) printf("?");
    for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
    puts("");
    free(arguments), free(tight), free(bytes);
}

int main(int count, char **arguments) {
    FILE *bundle = fopen(arguments[count - 1], "rb");
    for (uint32_t size; fread(&size, 4, 1, bundle);) {
        uint8_t *data = malloc(size);
        if (fread(data, 1, size, bundle) != size) abort();
        for (size_t offset = 0; offset <= size + 1; offset++) {
            isa_instruction instruction;
            if (isa_decode(data, size, offset, &instruction)) puts("error");
            else encode_again(&instruction);
        }
        free(data);
    }
    return fclose(bundle);
}
