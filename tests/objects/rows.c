#include <stdlib.h>

typedef struct { double inside[2], *outside; int count; } Row;
static int live;

int live_rows(void) { return live; }
void row_free(Row *row) { live--, free(row); }

Row *row_new(void) {
    Row *row = malloc(sizeof *row);
    *row = (Row){{1.5, 2.5}, row->inside, 2};
    return live++, row;
}
