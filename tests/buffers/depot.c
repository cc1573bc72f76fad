#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct { uint32_t bits; const uint32_t *words; } Mask;
typedef struct Link { uint32_t kind; struct Link *next; } Link;
typedef struct { Link link; uint32_t count; const uint32_t *prices; } Extras;
typedef struct { uint32_t count; const uint32_t *numbers; uint32_t *doubled; } Job;

uint32_t count_ones(const Mask *mask) {
    uint32_t found = 0;
    for (uint32_t i = 0; mask->words && i < mask->bits; i++) found += mask->words[i / 32] >> i % 32 & 1;
    return found;
}

uint32_t total(const Link *link) {
    uint32_t sum = 0;
    for (; link; link = link->next) {
        const Extras *extras = (const Extras *)link;
        for (uint32_t i = 0; link->kind == 3 && i < extras->count; i++) sum += extras->prices[i];
    }
    return sum;
}

void list_codes(Link *order, uint32_t *count, int16_t *codes) {
    for (uint32_t i = 0; codes && i < 2; i++) codes[i] = (int16_t)(i - order->kind);
    *count = 2;
}

void stamp(void *room) { memcpy(room, "seal", 4); }

static uint8_t memory[16];
void map(uint64_t size, void **start) { (void)size, *start = memory; }
void map_window(const uint64_t *size, void **start) { map(*size, start); }
uint8_t mapped_byte(uint32_t at) { return memory[at]; }

Job *job_new(void) { return calloc(1, sizeof(Job)); }
void job_free(Job *job) { free(job); }

void job_finish(Job *job) {
    for (uint32_t i = 0; i < job->count; i++) job->doubled[i] = 2 * job->numbers[i];
}

void double_all(Job *job, uint32_t count, const uint32_t *numbers, uint32_t *doubled) {
    Job work = {count, numbers, doubled};
    if (job) *job = work;
    else job_finish(&work);
}

void *shelf_new(void) { return malloc(8); }
void shelf_free(void *shelf) { free(shelf); }
uint64_t bin_new(void *shelf) { return (void)shelf, 7; }
void bin_free(void *shelf, uint64_t bin) { (void)shelf, (void)bin; }
void bin_map(void *shelf, uint64_t bin, void **start) { (void)shelf, map(bin, start); }
void bin_unmap(void *shelf, uint64_t bin) { (void)shelf, (void)bin; }
void bin_leave(const uint64_t *visit) { (void)visit; }
void shelf_map(void *shelf, void **start) { (void)shelf, map(0, start); }

int32_t bins_new(uint32_t count, const uint32_t *sizes, uint64_t *bins) {
    for (uint32_t i = 0; i < count; i++) {
        if (!sizes[i]) return -1;
        bins[i] = 100 + sizes[i];
    }
    return 0;
}

uint32_t sum_rows(uint32_t count, const uint64_t *windows, const uint32_t *const *rows) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint64_t j = 0; j < windows[i]; j++) sum += rows[i][j];
    return sum;
}

uint32_t sum_pairs(uint32_t count, const uint32_t *const *rows) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) sum += rows[i][0] + rows[i][1];
    return sum;
}

uint32_t last_word(const Mask *code) { return code->words[code->bits / 4 - 1]; }
