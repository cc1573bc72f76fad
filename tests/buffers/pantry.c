#include "pantry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int options_are_defaults(const Options *o) {
    return o->size == sizeof *o && o->version == PANTRY_VERSION && o->ratio == 0.5f &&
           o->depth == -2 && o->is_cool && !strcmp(o->label, PANTRY_LABEL) &&
           o->corner[0] == 4 && o->corner[1] == 9 && o->jar.kind == KIND_JAR &&
           o->jar.size == sizeof(Jar) && !o->jar.number && !o->untouched;
}

void label_fill(Label *label) {
    memcpy(label->name, "12345678", 8);
    for (int n = 0; n < 4; n++) label->wide[n] = 0x3B1 + n;
    label->guard = '!';
}

static int stock, growth, growths;
void stock_set(int count, int step, int times) { stock = count, growth = step, growths = times; }
static int take_stock(void) {
    int now = stock;
    if (growths > 0) growths--, stock += growth;
    return now;
}

Status list_jars(uint32_t *count, Jar *jars) {
    int have = take_stock();
    if (have < 0) return BROKEN;
    if (!jars) return *count = have, DONE;
    if (*count > (uint32_t)have) *count = have;
    for (uint32_t n = 0; n < *count; n++) {
        if (jars[n].kind != KIND_JAR || jars[n].size != sizeof(Jar)) abort();
        jars[n].number = n;
    }
    return *count < (uint32_t)have ? PARTIAL : DONE;
}

void list_numbers(int first, size_t *count, int32_t *numbers) {
    size_t have = take_stock();
    for (size_t n = 0; numbers && n < have && n < *count; n++) numbers[n] = first + n;
    *count = have;
}

int list_kinds(uint8_t room, Kind *kinds, uint32_t *count) {
    *count = take_stock();
    for (uint32_t n = 0; n < room && n < *count; n++) kinds[n] = KIND_TIN;
    return 42;
}

int describe(const char *prefix, char *text, size_t room) {
    int have = take_stock();
    return have < 0 ? -1 : snprintf(text, room, "%s%.*s", prefix, have, "abcdefghij");
}

void describe_wide(uint16_t *text, uint32_t *bytes) {
    static const uint16_t word[] = {'h', 0xD83D, 0xDE00, 0};
    if (*bytes >= sizeof word) memcpy(text, word, sizeof word);
    *bytes = sizeof word;
}

Status never_enough(uint32_t *count, int32_t *numbers) { return *count = 1, numbers ? PARTIAL : DONE; }
void motto(int is_full, char text[8]) { memcpy(text, is_full ? "abcdefgh" : "abc\0efgh", 8); }
void digest(uint8_t bytes[4]) { memcpy(bytes, "\1\0\2\3", 4); }

static int live;
int live_blocks(void) { return live; }
static void *allocate(size_t size) { return live++, malloc(size); }
void release(void *block) { live--, free(block); }

Status make_numbers(int wanted, int32_t **numbers, size_t *count) {
    *count = abs(wanted);
    *numbers = wanted ? allocate(*count * sizeof **numbers) : NULL;
    for (size_t n = 0; n < *count; n++) (*numbers)[n] = n * n;
    return wanted < 0 ? BROKEN : DONE;
}

void make_words(char ***words, int *count) {
    char **list = allocate(2 * sizeof *list + 8);
    list[0] = memcpy(list + 2, "one\0two", 8);
    list[1] = list[0] + 4;
    *words = list, *count = 2;
}

void peek_jars(const Jar **jars, int *count) { *jars = &spare, *count = 1; }

void *make_bytes(int wanted, int *size) {
    *size = wanted;
    return wanted ? memset(allocate(abs(wanted)), 'x', abs(wanted)) : NULL;
}

const char *peek_text(size_t *length) { return *length = 3, "a\0bcd"; }

static const int16_t cells[] = {-1, 2, -3};
const int16_t *row(int number) { return number < 0 ? NULL : cells; }
int row_bytes(int number) { return number * sizeof *cells; }
const uint8_t *magic(void) { return (const uint8_t *)"PK\3\4"; }

int64_t piece_sum(const Piece *piece) {
    int64_t sum = 0;
    for (uint32_t n = 0; n < piece->count; n++) sum += piece->values[n];
    return sum;
}

int64_t pieces_sum(const Piece *pieces, size_t count) {
    return count ? piece_sum(pieces) + pieces_sum(pieces + 1, count - 1) : 0;
}

int64_t piece_sum_by_value(Piece piece) { return piece_sum(&piece); }

void batch_sum(const Batch *batch) {
    *batch->total = batch->bias + strlen(batch->name);
    for (int n = 0; n < batch->count; n++)
        *batch->total += piece_sum(batch->pieces + n) * (batch->weights ? batch->weights[n] : 1);
}

int source_read(Source *source) {
    int sum = 0;
    for (int n = 0; n < 2 && source->at < source->size; n++) sum += source->data[source->at++];
    return sum;
}

int level = 1;
const int limit = 9;
Jar spare = {KIND_TIN, 0, 11};
int level_now(void) { return level; }
