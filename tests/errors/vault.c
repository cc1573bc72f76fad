/* The library of vault.yaml. `live` counts the blocks that it has handed out. */
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>

static int blocks;
int live(void) { return blocks; }
static void *allocate(size_t size) { return blocks++, calloc(1, size); }
void release(void *memory) { blocks--, free(memory); }
static char *copy(const char *text) { return strcpy(allocate(strlen(text) + 1), text); }

const char *status_text(int status) {
    return status == -1 ? "no such key\n" : status == -2 ? "caf\xc3\xa9 is full" : NULL;
}
int answer(int status) { return status; }
int answer_plainly(int status) { return status; }
int answer_in_part(int status) { return status; }
int answer_as_int(int status) { return status; }
int add(const uint8_t *left, const uint8_t *right, size_t count, const char16_t *name, uint32_t *sum) {
    while (count--) *sum += left[count] + right[count];
    return name[0] ? 0 : -1;
}
struct Detail { int line, column; };
int parse(int status, char **log, struct Detail *detail) {
    *log = copy("line 3: syntax error");
    *detail = (struct Detail){3, 14};
    return status;
}
int scribble(int status, char **log) {
    *log = status == -2 ? (char *)1 : copy("fine");
    return status;
}

struct Db { char message[200]; };
struct Query { struct Db *db; };
const char *db_message(struct Db *db) { return db->message; }
const char *db_code_text(int code) { return code == 7 ? "out of memory" : "unknown"; }
int db_run(struct Db *db, int code) {
    if (db) snprintf(db->message, sizeof db->message, "failure %d of this connection", code);
    return code;
}
int db_open(int code, struct Db **db) {
    if (code != 7) *db = allocate(sizeof **db);
    return db_run(*db, code);
}
int pipe_open(void **pipe) { return *pipe = allocate(1), 7; }
void pipe_close(void *pipe) { release(pipe); }
int db_setup(int code) { return code; }
int db_close(struct Db *db) { return release(db), 0; }
int db_query(struct Db *db, struct Query **query) {
    *query = allocate(sizeof **query);
    (*query)->db = db;
    return 0;
}
struct Db *query_db(struct Query *query) { return query->db; }
int query_step(struct Query *query, int code) { return db_run(query->db, code); }
void query_close(struct Query *query) { release(query); }

static struct Last { int kind; const char *text; } last;
const struct Last *repo_last(void) { return last.text ? &last : NULL; }
int repo_count(int count) {
    last.text = count == -3 ? "reference not found" : NULL;
    return count;
}
int repo_touch(int count) { return repo_count(count); }
void *repo_find(bool works) { return repo_count(-3), works ? &last : NULL; }

unsigned pack_failed(size_t result) { return result > (size_t)-100; }
unsigned pack_code(size_t result) { return pack_failed(result) ? -result : 0; }
const char *pack_text(size_t result) { return result == (size_t)-2 ? "corrupt input" : "other"; }
size_t pack(ptrdiff_t size) { return size; }

const char16_t *window_error(void) { return u"no display \U0001F5A5"; }
void *window_open(bool works) { return works ? allocate(1) : NULL; }
bool window_show(bool works) { return works; }

char *job_text(int code) { return code ? copy("the job broke") : NULL; }
int job_run(int code) { return code; }
int thread_join(int code) { return code; }
int loop_run(int code) { return code; }
int kernel_call(int status) { return status; }
unsigned kernel_to_errno(int status) { return status == (int)0xC0000034 ? ENOENT : EIO; }

int compile(int code, char **message, struct Db **db) {
    *message = copy("line 3: syntax error");
    db_open(0, db);
    return code;
}
int query_name(uint8_t *buffer, uint32_t *size, char **note) {
    bool fits = *size >= 5;
    if (fits) memcpy(buffer, "vault", 5);
    *size = 5, *note = copy("five bytes"), errno = ERANGE;
    return fits;
}
