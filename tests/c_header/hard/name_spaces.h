/* One name in several of C's name spaces, and names that the model has built in. */
#include <stdint.h>
struct status { int code; };
int status(struct status *out);
union level { int a; float b; };
extern int level;
enum mode { mode, MODE_B };
struct size { int w, h; };
typedef unsigned size;
typedef struct db *db;
db db_open(size bytes, struct size extent);
enum colour { RED, GREEN, BLUE, COLOUR_MAX };
#define RED RED
#define GREEN 1
#define COLOUR_MAX (COLOUR_MAX - 1)
enum { SHADOWED = 1, KEPT = 2 };
#define SHADOWED 7
#define KEPT KEPT
typedef uint8_t u8;
typedef float f32;
typedef unsigned short u32;
typedef unsigned long ulong;
typedef int bool;
struct guid { u8 a; f32 b; u32 c; ulong d; bool e; };
struct pair { struct { int x; } first; };
struct pair_first { char taken; };
struct sigil { int a$b; };
int cost$(void);
int open_v2(int flags);
#define open_latest open_v2
#define open_any open_latest
extern int errors_v2;
#define errors errors_v2
