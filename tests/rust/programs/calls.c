#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>

int closed;

int add(int a, int b) { return a + b; }
int count_bytes(const uint32_t *words, uint8_t size) { return size + words[size / 4 - 1]; }
int wide_length(const wchar_t *text) { return wcslen(text); }
int32_t fail(uint32_t code) { return code; }

int32_t dot(uint8_t count, const int *left, const int *right, int *sum) {
    for (*sum = 0; count--;) *sum += left[count] * (right ? right[count] : 1);
    return 0;
}

int open_file(const char16_t *path) {
    int length = 0;
    while (path[length]) length++;
    errno = length ? EACCES : ENOENT;
    return length > 1 ? length : -1 - length;
}
void close_file(int file) { closed += file ? file : 1000000; }
void maybe_file(bool wanted, int *file) { if (wanted) *file = 5; }
int remove_file(bool exists) { errno = ENOENT; return exists; }

void *allocate(bool wanted) { return wanted ? malloc(1) : NULL; }
void release(void *block) { closed++; free(block); }
char *greet(const char *name) {
    char *text = name ? malloc(64) : NULL;
    if (text) snprintf(text, 64, "hello %s", name);
    return text;
}
void motto(const char16_t **text) { *text = u"go 😀"; }

struct Shape { int kind; const int *details; };
int measure(const struct Shape *shape) { return shape->kind ? 100 * shape->kind + *shape->details : -1; }

/* Objects are called by slot number, so that nothing here comes from the generator. */
#define CALL(result, object, slot, ...) ((result (*)())(*(void ***)(object))[slot])(object, ##__VA_ARGS__)
#define CHECK(condition) if (!(condition)) return __LINE__
enum { RELEASE = 2, NUMBER, NUMBER_PLUS, LABEL, FILL, TOTAL, NEXT, OPEN, JAM, UNWRITTEN, CRASH, PICK };

int notify(void *listener) { return CALL(int, listener, 0, 20); }

int check_drawer(void *drawer) {
    CHECK(CALL(int, drawer, NUMBER) == 7 && CALL(int, drawer, NUMBER_PLUS, 2) == 9);
    uint32_t length = 99;
    CHECK(CALL(int, drawer, LABEL, "abc", u"😀", NULL, &length) == 0 && length == 5);
    CHECK(CALL(int, drawer, LABEL, "abc", NULL, NULL, &length) == 0 && length == 3);
    CHECK(CALL(uint32_t, drawer, LABEL, NULL, NULL, NULL, &length) == 0x80004003 && length == 0);
    CHECK(CALL(uint32_t, drawer, LABEL, "abc", NULL, NULL, NULL) == 0x80004003);

    uint16_t words[4] = {0}, seed[2] = {3, 4};
    int size = 6;
    CHECK(CALL(int, drawer, FILL, words, &size, seed) == 0 && size == 4);
    CHECK(words[0] == 3 && words[1] == 4 && words[2] == 3 && words[3] == 0);
    size = -2;
    CHECK(CALL(uint32_t, drawer, FILL, words, &size, seed) == 0x80070057);

    void *items[3] = {drawer, drawer, drawer};
    CHECK(CALL(int, drawer, NEXT, 3, items, NULL) == 1 && !items[2]);
    int total = 1000;
    CALL(void, drawer, TOTAL, 3, items, drawer, &total);
    CHECK(total == 1000 + 1 + 2 + 7);
    CHECK(CALL(int, items[0], RELEASE) == 0 && CALL(int, items[1], RELEASE) == 0);

    uint32_t iid[4] = {0x11111111, 0, 0, 0x01000000};
    void *object;
    CHECK(CALL(int, drawer, OPEN, iid, &object) == 0 && CALL(int, object, NUMBER) == 3);
    CHECK(CALL(int, object, RELEASE) == 0);
    iid[0]++;
    CHECK(CALL(uint32_t, drawer, OPEN, iid, &object) == 0x80004002 && !object);
    object = drawer;
    CHECK(CALL(uint32_t, drawer, JAM, &object) == 0x8000ffff && !object);
    CHECK(CALL(uint32_t, drawer, UNWRITTEN) == 0x80004001);
    CHECK(CALL(int, drawer, CRASH) == 0);
    struct { int side; } square = {300};
    CHECK(CALL(uint32_t, drawer, PICK, 1, 20.0, square, NULL) == 0x80004003);
    CHECK(CALL(int, drawer, PICK, 1, 20.0, square, &object) == 0 && CALL(int, object, NUMBER) == 321);
    CHECK(CALL(int, object, RELEASE) == 0);
    return 0;
}
