/* A library with each idiom for buffers and records. pantry.overlay.yaml describes them. */
#include <stddef.h>
#include <stdint.h>

#define PANTRY_VERSION 3
#define PANTRY_LABEL "fresh"

typedef enum Status { DONE = 0, PARTIAL = 5, BROKEN = -1 } Status;
typedef enum Kind { KIND_NONE, KIND_JAR = 7, KIND_TIN } Kind;

typedef struct Jar {
    Kind kind;
    uint32_t size;
    int32_t number;
} Jar;

typedef struct Options {
    uint32_t size;
    uint32_t version;
    float ratio;
    int8_t depth;
    _Bool is_cool;
    const char *label;
    uint16_t corner[2];
    Jar jar;
    int untouched;
} Options;
int options_are_defaults(const Options *options);

typedef struct Label {
    char name[8];
    uint16_t wide[4];
    char guard;
} Label;
void label_fill(Label *label);

/* The stock grows by `step` after each of the next `times` calls. */
void stock_set(int count, int step, int times);
Status list_jars(uint32_t *count, Jar *jars);
void list_numbers(int first, size_t *count, int32_t *numbers);
int list_kinds(uint8_t room, Kind *kinds, uint32_t *count);
int describe(const char *prefix, char *text, size_t room);
void describe_wide(uint16_t *text, uint32_t *bytes);
Status never_enough(uint32_t *count, int32_t *numbers);
void motto(int is_full, char text[8]);
void digest(uint8_t bytes[4]);

int live_blocks(void);
void release(void *block);
Status make_numbers(int wanted, int32_t **numbers, size_t *count);
void make_words(char ***words, int *count);
void peek_jars(const Jar **jars, int *count);
void *make_bytes(int wanted, int *size);
const char *peek_text(size_t *length);
const int16_t *row(int number);
int row_bytes(int number);
const uint8_t *magic(void);

typedef struct Piece {
    const int32_t *values;
    uint32_t count;
} Piece;
typedef struct Batch {
    const char *name;
    const Piece *pieces;
    const uint8_t *weights;
    uint8_t count;
    int32_t *total;
    int32_t bias;
} Batch;
int64_t piece_sum(const Piece *piece);
int64_t pieces_sum(const Piece *pieces, size_t count);
int64_t piece_sum_by_value(Piece piece);
void batch_sum(const Batch *batch);

typedef struct Source {
    const uint16_t *data;
    size_t size;
    size_t at;
} Source;
/* Reads up to two values, and gives their sum. */
int source_read(Source *source);

extern int level;
extern const int limit;
extern Jar spare;
int level_now(void);
