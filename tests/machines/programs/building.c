/* Builds instructions, well and badly. */
#include <oddball.h>
#include <chip8.h>
#include <riscv.h>
#include <wasm.h>

#include <assert.h>
#include <string.h>

static uint8_t buffer[64];
static char text[128];
static size_t size;

#define ENCODE(api, ...) api##_encode(&(api##_inst){__VA_ARGS__}, buffer, sizeof buffer, &size)
#define FORMAT(api, ...) api##_format(&(api##_inst){__VA_ARGS__}, text, sizeof text)
#define RV(NAME, name, ...) ENCODE(riscv, RISCV_CODE_##NAME, .name = {__VA_ARGS__})
#define WA(NAME, name, ...) ENCODE(wasm, WASM_CODE_##NAME, .name = {__VA_ARGS__})
#define AW(NAME, name, ...) ENCODE(oddball, ODDBALL_CODE_##NAME, .name = {__VA_ARGS__})
#define GIVES(status, bytes) assert(!(status) && size == sizeof bytes - 1 && !memcmp(buffer, bytes, size))

static void bit_fields(void) {
    GIVES(RV(ADDI, addi, .rd = RISCV_X_REG_A0, .rs1 = RISCV_X_REG_SP, .imm = -2048), "\x13\x05\x01\x80");
    GIVES(RV(BEQ, beq, .rs1 = RISCV_X_REG_A0, .offset = -4), "\xe3\x0e\x05\xfe");
    assert(RV(ADDI, addi, .imm = 2048) == RISCV_DOES_NOT_FIT && size == 0);
    assert(RV(ADDI, addi, .imm = -2049) == RISCV_DOES_NOT_FIT);
    assert(RV(ADDI, addi, .imm = INT64_C(1) << 32) == RISCV_DOES_NOT_FIT);
    assert(RV(ADDI, addi, .rd = 32) == RISCV_DOES_NOT_FIT);
    assert(RV(ADDI, addi, .rd = 256) == RISCV_DOES_NOT_FIT);
    assert(RV(LUI, lui, .imm = -1) == RISCV_DOES_NOT_FIT);
    assert(RV(BEQ, beq, .offset = 3) == RISCV_DOES_NOT_FIT);
    assert(RV(BEQ, beq, .offset = INT64_MIN) == RISCV_DOES_NOT_FIT);
    assert(RV(C_LW, c_lw, .rd = RISCV_X_REG_A6, .rs1 = RISCV_X_REG_A0) == RISCV_DOES_NOT_FIT);
    assert(RV(FADD_S, fadd_s, .rm = 5) == RISCV_RESERVED);
    assert(AW(WIDE, wide, .target = 8, .bytes = 20) == ODDBALL_RESERVED);
    assert(AW(WIDE, wide, .target = 8, .bytes = 0) == ODDBALL_DOES_NOT_FIT);
    assert(AW(HUGE, huge, .writer = UINT64_MAX) == ODDBALL_DOES_NOT_FIT);
    assert(ENCODE(chip8, CHIP8_CODE_SYS, .sys = {0x0e0}) == CHIP8_AMBIGUOUS);
    /* No error has touched the buffer. */
    assert(!memcmp(buffer, "\xe3\x0e\x05\xfe", 4));
}

static void numbers_and_choices(void) {
    GIVES(WA(I32_CONST, i32_const, INT32_MIN), "\x41\x80\x80\x80\x80\x78");
    GIVES(WA(F32_CONST, f32_const, 1.5f), "\x43\x00\x00\xc0\x3f");
    GIVES(WA(BLOCK, block, {WASM_BLOCK_TYPE_VALUE, .value = {WASM_VAL_TYPE_I64}}), "\x02\x7e");
    GIVES(WA(BLOCK, block, {WASM_BLOCK_TYPE_INDEX, .index = {64}}), "\x02\xc0\x00");
    assert(WA(I32_CONST, i32_const, 0x80000000) == WASM_DOES_NOT_FIT);
    assert(WA(CALL, call, -1) == WASM_DOES_NOT_FIT);
    assert(WA(CALL, call, INT64_C(1) << 32) == WASM_DOES_NOT_FIT);
    assert(WA(I32_LOAD, i32_load, .align = 32) == WASM_RESERVED);
    assert(WA(BLOCK, block, {WASM_BLOCK_TYPE_INDEX, .index = {-1}}) == WASM_RESERVED);
    assert(WA(BLOCK, block, {.code = 0}) == WASM_BAD_CODE);
    assert(AW(PICK, pick, {.code = ODDBALL_OP_NONE}, {ODDBALL_OP_SELF, .self = {1}}) == ODDBALL_AMBIGUOUS);
    GIVES(AW(PICK, pick, {.code = ODDBALL_OP_NONE}, {ODDBALL_OP_SELF, .self = {2}}), "\x04\x02\x00");
}

static void defaults(void) {
    riscv_inst add;
    riscv_init_inst(&add, RISCV_CODE_FADD_S);
    add.fadd_s.fd = RISCV_F_REG_FA0;
    GIVES(riscv_encode(&add, buffer, sizeof buffer, &size), "\x53\x75\x00\x00");
    wasm_inst load;
    wasm_init_inst(&load, WASM_CODE_I64_LOAD);
    GIVES(wasm_encode(&load, buffer, sizeof buffer, &size), "\x29\x03\x00");
}

static void vectors(void) {
    const int64_t labels[] = {1, 200}, wrong[] = {1, -1}, lanes[17] = {0};
    GIVES(WA(BR_TABLE, br_table, .labels = {.count = 2, .items = labels}, .fallback = 3), "\x0e\x02\x01\xc8\x01\x03");
    GIVES(WA(BR_TABLE, br_table, .fallback = 3), "\x0e\x00\x03");
    assert(WA(BR_TABLE, br_table, .labels = {.count = 2, .items = wrong}) == WASM_DOES_NOT_FIT);
    assert(WA(BR_TABLE, br_table, .labels = {.count = 2}) == WASM_DOES_NOT_FIT);
    assert(WA(I8X16_SHUFFLE, i8x16_shuffle, {.count = 15, .items = lanes}) == WASM_DOES_NOT_FIT);
    assert(WA(I8X16_SHUFFLE, i8x16_shuffle, {.count = 17, .items = lanes}) == WASM_DOES_NOT_FIT);
    static const oddball_entry entries[256];
    assert(AW(TABLE, table, {.count = 256, .items = entries}) == ODDBALL_DOES_NOT_FIT);
    assert(FORMAT(wasm, WASM_CODE_BR_TABLE, .br_table = {{.count = 2, .items = labels}, 3}) == 16);
    assert(!strcmp(text, "br_table 1 200 3"));

    wasm_inst inst;
    int64_t label;
    assert(!wasm_decode("\x01\x0e\x82\x00\x85\x00\x06\x07", 8, 1, &inst) && inst.size == 7);
    wasm_int64_vector rest = inst.br_table.labels;
    assert(wasm_int64_vector_next(&rest, &label) && label == 5);
    assert(wasm_int64_vector_next(&rest, &label) && label == 6);
    assert(!wasm_int64_vector_next(&rest, &label) && inst.br_table.labels.count == 2);
    inst.br_table.fallback = 9;
    GIVES(wasm_encode(&inst, buffer, sizeof buffer, &size), "\x0e\x82\x00\x85\x00\x06\x09");
    /* It has fewer elements than it now claims. */
    inst.br_table.labels.count = 100;
    assert(wasm_encode(&inst, buffer, sizeof buffer, &size) == WASM_DOES_NOT_FIT);
    assert(wasm_format(&inst, text, sizeof text) < 0 && !*text);
}

static void padding(void) {
    wasm_inst inst;
    memcpy(buffer, "\x10\x81\x80\x80\x80\x00", 6);
    assert(!wasm_decode(buffer, 6, 0, &inst) && inst.call.function == 1);
    inst.call.function = 300;
    GIVES(wasm_encode(&inst, buffer, 6, &size), "\x10\xac\x82\x80\x80\x00");
    inst.widths = UINT64_MAX;
    GIVES(wasm_encode(&inst, buffer, 6, &size), "\x10\xac\x82\x80\x80\x00");
    inst.widths = 0;
    GIVES(wasm_encode(&inst, buffer, 6, &size), "\x10\xac\x02");
}

static void codes_and_buffers(void) {
    riscv_inst inst = {.code = RISCV_CODE_JAL, .jal = {.rd = RISCV_X_REG_RA, .offset = -8}};
    uint64_t target;
    memset(buffer, 7, 4);
    assert(riscv_encode(&inst, buffer, 3, &size) == RISCV_NO_ROOM && size == 4 && buffer[0] == 7);
    assert(riscv_branch_target(&inst, 100, &target) && target == 92);
    memset(text, '?', 8);
    assert(riscv_format(&inst, text, 6) == 10 && !memcmp(text, "jal r\0??", 8));
    assert(riscv_format(&inst, text, 1) == 10 && !*text);
    assert(!strcmp(riscv_mnemonic(RISCV_CODE_FADD_S), "fadd.s"));
    assert(!strcmp(riscv_x_reg_name(RISCV_X_REG_X2), "sp") && !riscv_x_reg_name(32));
    assert(!strcmp(riscv_status_text(RISCV_NO_ROOM), "the buffer is too short"));
    assert(FORMAT(wasm, WASM_CODE_I32_LOAD, .i32_load = {.align = 64}) < 0);
    assert(FORMAT(wasm, WASM_CODE_BLOCK, .block = {{.code = 9}}) < 0);

    const riscv_code bad[] = {RISCV_NO_CODE, 1000, UINT32_MAX};
    for (size_t i = 0; i < 3; i++) {
        inst.code = bad[i];
        assert(riscv_encode(&inst, buffer, sizeof buffer, &size) == RISCV_BAD_CODE);
        assert(riscv_format(&inst, text, sizeof text) < 0 && !riscv_mnemonic(bad[i]));
        assert(!riscv_branch_target(&inst, 0, &target));
    }
    assert(riscv_decode(NULL, 0, 0, &inst) == RISCV_TRUNCATED && inst.size == 2);
    assert(riscv_decode(buffer, 4, SIZE_MAX, &inst) == RISCV_TRUNCATED);
    assert(riscv_decode("\0\0\x0b\0\0\0", 6, 2, &inst) == RISCV_UNKNOWN && inst.size == 4);
}

/* Operands are changed at random. What still encodes must decode to the same text. */
#define CHANGE_OPERANDS(api, is_plain) do { \
    uint64_t seed = 1; \
    int encoded = 0; \
    for (int round = 0; round < 20000; round++) { \
        api##_inst inst, again; \
        uint8_t data[64]; \
        char other[sizeof text]; \
        for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)((seed = seed * 6364136223846793005u + 1) >> 56); \
        if (api##_decode(data, sizeof data, 0, &inst) || !(is_plain)) continue; \
        ((uint8_t *)&inst)[sizeof inst - 1 - (seed >> 20) % (sizeof inst - FIRST_OPERAND(api))] ^= 1 << (seed >> 40) % 8; \
        api##_format(&inst, text, sizeof text); \
        if (api##_encode(&inst, buffer, sizeof buffer, &size)) continue; \
        assert(!api##_decode(buffer, size, 0, &again) && again.size == size); \
        api##_format(&again, other, sizeof other); \
        assert(again.code == inst.code && !strcmp(text, other)); \
        encoded++; \
    } \
    assert(encoded > 1000); \
} while (0)
#define FIRST_OPERAND(api) (offsetof(api##_inst, size) + sizeof(size_t))

int main(void) {
    bit_fields();
    numbers_and_choices();
    defaults();
    vectors();
    padding();
    codes_and_buffers();
    CHANGE_OPERANDS(riscv, true);
    /* A vector has pointers, which nothing could check. */
    CHANGE_OPERANDS(oddball, data[0] != 5 && data[0] != 6 && data[0] != 8);
}
