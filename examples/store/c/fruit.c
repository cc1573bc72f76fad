#include <stdio.h>
#include <stdlib.h>
#include <store.h>

static void check(Status status) {
    if (status != STORE_OK) {
        fprintf(stderr, "%s\n", store_status_text(status));
        exit(1);
    }
}

static int32_t print_key(const char *key, void *label) {
    printf("%s: %s\n", (const char *)label, key);
    return 0;
}

int main(void) {
    Store db;
    check(store_open("fruit.db", &db));
    check(store_put(db, "pear", (const uint8_t *)"green", 5));
    check(store_put(db, "apple", (const uint8_t *)"red", 3));
    check(store_each(db, print_key, "each"));

    Cursor cursor;
    check(store_cursor(db, &cursor));
    for (const char *key; (key = cursor_next(cursor));) {
        printf("cursor: %s\n", key);
    }
    cursor_close(cursor);

    static const uint8_t melon[1 << 20];
    printf("melon: %s\n", store_status_text(store_put(db, "melon", melon, sizeof melon)));
    store_close(db);
}
