/* Counts what is alive, and aborts if a destructor is given anything that it did not make. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void *blocks[64];
static int made, alive;

static void *make(size_t size) {
    alive++;
    return blocks[made++] = calloc(1, size);
}

/* Memory is not reused, so a second release of one block is seen. */
static void release(void *block) {
    for (int i = 0; i < made; i++)
        if (block && blocks[i] == block) {
            blocks[i] = 0;
            alive--;
            return;
        }
    abort();
}

int live(void) { return alive; }

void freep(void **block) { release(*block); *block = 0; }
void frame_free(void **frame) { freep(frame); }
void *frame_new(void) { return make(8); }
void frame_get(void **frame) { *frame = make(8); }
char *name(void) { return strcpy(make(8), "name"); }
void cells(float **cells) { *cells = make(12); (*cells)[2] = 7; }
int stream_open(void) { make(1); return made - 1; }
void stream_close(int *stream) { release(blocks[*stream]); *stream = -1; }

void key_close(void *key) { release(key); }
void *key_root(void) { return make(1); }
void key_open(void **key, void *parent, bool is_new) { *key = is_new ? make(1) : parent; }
void *frame_reuse(void *old) { return old ? old : make(8); }
int key_try(bool works, void **key) { *key = works ? make(1) : &made; return works ? 0 : -1; }
int key_find(bool works, void **key) { return -key_try(works, key); }

unsigned size_of_extended(uint16_t *value) { return *value; }

static int *job;
static const char *label;
void job_start(int *started) { job = started; }
void job_finish(void) { if (job) *job = 1; }
void label_set(const char *text) { label = text; }
char label_first(void) { return *label; }

/* An id comes back negated, and text as its first unit. */
int find(const char *name) { return (uintptr_t)name >> 16 ? *name : -(int)(uintptr_t)name; }
int find_wide(const uint16_t *name) { return (uintptr_t)name >> 16 ? *name : -(int)(uintptr_t)name; }
void visit(void (*visitor)(const char *)) { visitor((const char *)6); }
