/* Two implementations behind one loader. A closed engine's addresses go to the next one. */
#include <stdint.h>
#include <string.h>

typedef struct { void *word; } Lane;
typedef struct { void *word; int is_open, multiplies; Lane lane; } Engine;
static Engine engines[2];

Engine *engine_open(int multiplies)
{
    Engine *engine = &engines[engines[0].is_open];
    *engine = (Engine){engine, 1, multiplies, {engine}};
    return engine;
}

static void close_engine(Engine *engine) { engine->is_open = 0; }
static Lane *lane(Engine *engine) { return &engine->lane; }
static int add(Engine *engine, int x) { return x + 10; }
static int multiply(Engine *engine, int x) { return x * 10; }
static int extra(Engine *engine) { return 7; }
static int sum(Lane *lane, const int *at, uint32_t n) { return n ? *at + sum(lane, at + 1, n - 1) : 0; }
static int product(Lane *lane, const int *at, uint32_t n) { return n ? *at * product(lane, at + 1, n - 1) : 1; }

void *engine_find(Engine *engine, const char *name)
{
    if (!strcmp(name, "engine_close")) return close_engine;
    if (!strcmp(name, "engine_lane")) return lane;
    if (!strcmp(name, "engine_apply")) return engine->multiplies ? multiply : add;
    if (!strcmp(name, "lane_fold")) return engine->multiplies ? product : sum;
    return !strcmp(name, "engine_extra") && engine->multiplies ? extra : 0;
}

static int low(int meter) { return 100 + meter; }
static int high(int meter) { return 200 + meter; }
void *meter_find(int meter, const char *name) { return meter ? high : low; }
