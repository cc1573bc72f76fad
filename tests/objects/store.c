/* The library that store.yaml describes. It holds two keys. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { STORE_OK = 0, STORE_MISSING = -1, STORE_FULL = -2 };
typedef struct { char *keys[2]; int count, cursors; } Store;
typedef struct { Store *store; int position; } Cursor;

int store_live;

const char *store_status_text(int status) {
    return status == STORE_FULL ? "the store is full" : status ? "no such store" : "fine";
}

int store_open(const char *path, Store **store) {
    if (!strstr(path, ".db")) return STORE_MISSING;
    *store = calloc(1, sizeof **store);
    store_live++;
    return STORE_OK;
}

void store_close(Store *store) {
    if (store->cursors) abort();
    while (store->count) free(store->keys[--store->count]);
    free(store);
    store_live--;
}

int store_put(Store *store, const char *key, const unsigned char *value, size_t size) {
    if (size != 5 || memcmp(value, "value", size)) abort();
    if (store->count == 2) return STORE_FULL;
    store->keys[store->count++] = strdup(key);
    return STORE_OK;
}

int store_each(Store *store, int (*visit)(const char *, void *), void *context) {
    for (int i = 0; i < store->count; i++)
        if (visit(store->keys[i], context)) return STORE_MISSING;
    return STORE_OK;
}

int store_cursor(Store *store, Cursor **cursor) {
    *cursor = calloc(1, sizeof **cursor);
    (*cursor)->store = store;
    store->cursors++;
    return STORE_OK;
}

const char *cursor_next(Cursor *cursor) {
    Store *store = cursor->store;
    return cursor->position < store->count ? store->keys[cursor->position++] : NULL;
}

void cursor_close(Cursor *cursor) {
    cursor->store->cursors--;
    free(cursor);
}
