#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <uchar.h>

typedef struct { int32_t x, y; } Point;
typedef int32_t (*Step)(int32_t, void *);
typedef struct { Step step; void *context; void (*release)(void *); } Bound;
enum { FAILED = (int32_t)0x80004005 };

static _Atomic int32_t answer;
static Bound running;

static int32_t ask(Bound bound, int32_t n) { return answer = bound.step(n, bound.context); }
int32_t last_answer(void) { return answer; }
/* AddressSanitizer counts them. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);
size_t allocated_bytes(void) { return __sanitizer_get_current_allocated_bytes(); }
int32_t again(int32_t n) { return ask(running, n); }

/* It goes on whatever the answers are. */
int32_t count_to(int32_t last, Step step, void *context) {
    Bound own = running = (Bound){step, context};
    int32_t sum = 0;
    for (int32_t n = 1; n <= last; n++) sum += ask(own, n);
    return sum;
}

int32_t recurse(Step step, void *context) { return ask(running = (Bound){step, context}, 5); }
int32_t maybe(Step step, void *context) { return step ? step(1, context) : -100; }

int32_t both(Step first, void *one, Step second, void *other) {
    int32_t n = first(1, one);
    return second(n, other);
}

static void *work(void *bound) {
    for (int n = 0; n < 500; n++) ask(*(Bound *)bound, 1);
    return 0;
}

int32_t in_threads(Step step, void *context) {
    Bound bound = {step, context};
    pthread_t threads[4];
    for (int n = 0; n < 4; n++) pthread_create(&threads[n], 0, work, &bound);
    for (int n = 0; n < 4; n++) pthread_join(threads[n], 0);
    return 0;
}

double mix(double (*mixed)(void *, const char *, const char16_t *, const void *, size_t,
                           const Point *, char **, int32_t, const int32_t *, int64_t *),
           void *context) {
    char *words[] = {"one", 0, "three"}, *data = malloc(3);
    Point *point = malloc(sizeof *point);
    int32_t numbers[] = {10, 20};
    int64_t total = 0;
    *point = (Point){3, 4};
    memcpy(data, "a\0b", 3);
    double result = mixed(context, "naïve", u"wïde", data, 3, point, words, 3, numbers, &total);
    result += total;
    memset(data, 0, 3), memset(point, 0, sizeof *point);
    free(data), free(point);
    return result;
}

int32_t fill(void (*filler)(uint8_t *, size_t *, Point *, void *), void *context) {
    uint8_t *buffer = malloc(8);
    size_t room = 8;
    Point point = {1, 2};
    filler(buffer, &room, &point, context);
    int32_t sum = 1000 * point.x;
    while (room) sum += buffer[--room];
    free(buffer);
    return sum;
}

void nameless(void (*named)(const char *, void *), void *context) { named(0, context); }

static Bound hook, first, second;
static void (*destroy)(void *);

int32_t set_hook(bool refuses, Step step, void *context) {
    if (!refuses) hook = (Bound){step, context};
    return refuses ? FAILED : 0;
}

/* With `how` 1 it fails and destroys the user data. With 2 it only fails.
   With 3 it fails, and keeps the closures all the same. */
int32_t subscribe(int32_t how, Step one, Step other, void *context, void (*release)(void *)) {
    if (how == 1) release(context);
    if (how == 1 || how == 2) return FAILED;
    void *old = first.context;
    void (*release_old)(void *) = destroy;
    first = (Bound){one, context}, second = (Bound){other, context}, destroy = release;
    if (release_old) release_old(old);
    return how ? FAILED : 0;
}

void set_local_hook(Step step, void *context, void (*release)(void *)) {
    subscribe(0, step, 0, context, release);
}

int32_t fire(int32_t n) {
    int32_t sum = hook.step ? ask(hook, n) : 0;
    if (first.step) sum += ask(first, n);
    if (second.step) sum += ask(second, n);
    return sum;
}

static pthread_t thread;
void start(void *(*run)(void *), void *context) { pthread_create(&thread, 0, run, context); }
void join(void) { pthread_join(thread, 0); }

Bound *hub_open(void) { return calloc(1, sizeof(Bound)); }
void hub_watch(Bound *hub, Step step, void *context) { *hub = (Bound){step, context}; }
void hub_watched(Bound **hub, Step step, void *context) { hub_watch(*hub = hub_open(), step, context); }
int32_t hub_try_watch(Bound *hub, Step step, void *context) { return hub_watch(hub, step, context), FAILED; }
Bound *van_open(void) { return hub_open(); }
void van_watch(Bound *van, Step step, void *context) { hub_watch(van, step, context); }
void van_close(Bound *van) { free(van); }

/* It moves the hub, as `realloc` would, and the next hub gets the old address. */
static Bound *spare;
Bound *hub_move(Bound *hub) { return memcpy(hub_open(), spare = hub, sizeof *hub); }
Bound *hub_reuse(void) { return memset(spare, 0, sizeof *spare); }
int32_t hub_keep(Bound *hub) { return FAILED; }

/* A latch never closes, so `again` goes on running its watcher. */
void latch_open(int32_t *latch, Step step, void *context) { *latch = 1, running = (Bound){step, context}; }
int32_t latch_close(int32_t latch) { return FAILED; }

static int references;
void *gear_new(void) { return references = 1, &references; }
void gear_ref(void *gear) { references++; }
void part_unref(void *part) { references--; }
void part_watch(void *part, Step step, void *context) { running = (Bound){step, context}; }

int32_t hub_set(Bound *hub, bool refuses, Step step, void *context) {
    if (!refuses) hub_watch(hub, step, context);
    return refuses ? FAILED : 0;
}

void hub_subscribe(Bound *hub, Step step, void *context, void (*release)(void *)) {
    Bound old = *hub;
    *hub = (Bound){step, context, release};
    if (old.release) old.release(old.context);
}

/* The listener outlives the hub. */
void hub_announce(Bound *hub, Step step, void *context, void (*release)(void *)) {
    subscribe(0, step, 0, context, release);
}

int32_t hub_fire(Bound *hub, int32_t n) { return ask(*hub, n); }

int32_t hub_visit(Bound *hub, int32_t (*guest)(Bound *, Bound **, int32_t, void *), void *context) {
    return guest(hub, (Bound *[]){hub, hub}, 2, context);
}

/* The watcher hears of the close too. */
void hub_close(Bound *hub) {
    if (hub->step) ask(*hub, -1);
    if (hub->release) hub->release(hub->context);
    free(hub);
}
