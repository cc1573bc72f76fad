/* A library that is not Windows', with narrow counted text and a tagged union of its own. */
#include <stdlib.h>
#include <string.h>

typedef struct { unsigned char kind; union { long long whole; char on; char *words; int *list; }; } Cell;

static int live;

char *str_new(const char *units, size_t count) {
    size_t *block = malloc(sizeof count + count);
    live++, *block = count;
    return memcpy(block + 1, units, count);
}
size_t str_size(char *text) { return ((size_t *)text)[-1]; }
void str_free(char *text) { live--, free((size_t *)text - 1); }
void list_free(int *list) { live--, free(list); }
void cell_list(Cell *result) { live++, result->kind = 4, *(result->list = malloc(sizeof(int))) = 7; }
void cell_reset(Cell *cell) {
    if (cell->kind == 4) list_free(cell->list);
    if (cell->kind == 3) str_free(cell->words);
    cell->kind = 0;
}
void cell_describe(const Cell *cell, Cell *result) {
    const char *name = cell->kind == 1 ? "whole" : cell->kind == 2 && cell->on == 1 ? "on" : "other";
    result->kind = 3, result->words = str_new(name, strlen(name) + 1);
}
int count_live(void) { return live; }
size_t path_size(const char *path) { return strlen(path); }
