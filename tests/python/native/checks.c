/* The library of checks.yaml. It reads all that it is given, so that a sanitizer sees it. */
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int32_t (*Step)(int32_t);
typedef struct { uint32_t count; const int32_t *items; const char *name; } List;
typedef struct Tree {
    List list, rows[2];
    uint8_t size;
    const List *branches;
    struct Tree *next;
    const void *data;
} Tree;
typedef struct { int32_t answer, statements; } Db;
typedef struct { Db *db; } Stmt;
typedef struct { Step step; Db *db; } Hooks;
typedef struct { int32_t width; const char *label; } Frame;

static int32_t blocks;
static Step hooked;

static void *take(size_t size) { return blocks++, calloc(1, size); }
void release(void *block) { blocks--, free(block); }
int32_t live(void) { return blocks; }

uintptr_t echo(uintptr_t x) { return x; }
void make_lanes(float *lanes) { lanes[0] = (uintptr_t)lanes % 64; }
void bump(int32_t *p) { ++*p; }
void scribble(void *p, size_t n) { memset(p, 'X', n); }
size_t length_of(const char *p) { return strlen(p); }

int64_t sum(size_t n, const int32_t *v) {
    int64_t total = 0;
    while (n--) total += v[n];
    return total;
}
int64_t sum_u8(size_t n, const uint8_t *v) {
    int64_t total = 0;
    while (n--) total += v[n];
    return total;
}
void twice(size_t n, int32_t *v) { while (n--) v[n] *= 2; }
void twice_rows(int32_t **rows) { twice(1, rows[0]), twice(1, rows[1]); }
void reverse(size_t n, int32_t *into, const int32_t *source) {
    for (size_t i = 0; i < n; i++) into[i] = source[n - 1 - i];
}
void transpose(const double *a, double *c, int64_t m) {
    for (int64_t i = 0; i < m * m; i++) c[i] = a[i % m * m + i / m];
}

int32_t format(char *into, size_t n, const char *text, ...) {
    va_list rest;
    va_start(rest, text);
    int32_t length = vsnprintf(into, n, text, rest);
    va_end(rest);
    return length;
}
void scan(const char *text, ...) {
    va_list rest;
    va_start(rest, text);
    strcpy(va_arg(rest, char *), text);
    va_end(rest);
}

int64_t list_sum(const List *list) {
    return sum(list->count, list->items) + (list->name ? strlen(list->name) : 0);
}
List list_copy(const List *list) { return *list; }
void list_assign(List *into, const List *list) { *into = *list; }
int64_t tree_sum(const Tree *tree) {
    int64_t total = list_sum(&tree->list) + list_sum(tree->rows) + list_sum(tree->rows + 1);
    for (int i = 0; i < tree->size; i++) total += list_sum(tree->branches + i);
    total += tree->data ? strlen(tree->data) : 0;
    return total + (tree->next ? list_sum(&tree->next->list) : 0);
}

int32_t apply(Step step, int32_t x) { return step(x); }
static void *run(void *step) { return (void *)(intptr_t)((Step)step)(7); }
int32_t apply_on_thread(Step step) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, run, step);
    pthread_join(thread, &result);
    return (intptr_t)result;
}
void hook(Step step) { hooked = step; }
void hook_from(const Hooks *hooks) { hooked = hooks->step; }
int32_t fire(int32_t x) { return hooked ? hooked(x) : -1; }
int32_t hooks_run(const Hooks *hooks) {
    return (hooks->step ? hooks->step(0) : 0) + (hooks->db ? hooks->db->answer : 0);
}
bool names_differ(const char *(*namer)(int32_t)) {
    const char *first = namer(1), *second = namer(2), *third = namer(3);
    return strspn(first, "1") == 99 && strspn(second, "2") == 99 && *third == '3';
}
int32_t lists_sum(const int32_t *(*lister)(int32_t)) {
    const int32_t *first = lister(1), *second = lister(20), *third = lister(300);
    return first[1] + second[1] + third[1];
}

Db *db_open(void) {
    Db *db = take(sizeof *db);
    db->answer = 42;
    return db;
}
Db *db_open_with(Step step) { return step(0), db_open(); }
void db_close(Db *db) {
    if (db->statements) abort();
    release(db);
}
int32_t db_get(Db *db) { return db->answer; }
Stmt *stmt_new(Db *db) {
    Stmt *statement = take(sizeof *statement);
    (statement->db = db)->statements++;
    return statement;
}
int32_t stmt_get(Stmt *statement) { return statement->db->answer; }
void stmt_free(Stmt *statement) { statement->db->statements--, release(statement); }
Frame *frame_new(void) { return take(sizeof(Frame)); }
int32_t frame_width(const Frame *frame) {
    return frame->width + (frame->label ? strlen(frame->label) : 0);
}

uint8_t level;
const int32_t limit = 9;
const char *title;
Step fallback;
const List *current;
int64_t use_variables(void) { return fallback(level) + strlen(title) + list_sum(current); }

size_t total_length(size_t n, const char *const *texts) {
    return n ? strlen(*texts) + total_length(n - 1, texts + 1) : 0;
}

typedef struct { size_t size; uint8_t *data; } Chunk;
Chunk *chunk_new(void) {
    Chunk *chunk = take(sizeof(Chunk) + 3);
    *chunk = (Chunk){3, memcpy(chunk + 1, "abc", 3)};
    return chunk;
}

static size_t label_length;
size_t last_label_length(void) { return label_length; }
void label_free(Frame *frame) {
    label_length = frame->label ? strspn(frame->label, "n") : 0;
    release(frame);
}
