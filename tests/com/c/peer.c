#include <pthread.h>
#include <stdlib.h>

#include <shapes.h>

#define E_INVALIDARG ((HRESULT)0x80070057u)
#define E_NOINTERFACE ((HRESULT)0x80004002u)
#define E_FAIL ((HRESULT)0x80004005u)

typedef struct Canvas {
    uint32_t width, paths;
    BINDSMITH_OBJECT;
    BINDSMITH_FACE(IBounded);
    BINDSMITH_FACE(IBrittle);
} Canvas;

static uint32_t live;

static void Canvas_destroy(Canvas *self) {
    __atomic_sub_fetch(&live, 1, __ATOMIC_SEQ_CST);
    free(self);
}
static HRESULT Canvas_Draw(Canvas *self, const Path *path, DrawFlags flags) {
    (void)flags;
    if (!path->count) return E_INVALIDARG;
    if (path->fill == FILL_NONE) return 1;
    __atomic_add_fetch(&self->paths, 1, __ATOMIC_SEQ_CST);
    return 0;
}
static Point Canvas_GetOrigin(Canvas *self) {
    Point origin = {self->width / 2.0f, -1.5f};
    return origin;
}
static HRESULT Canvas_CountPaths(Canvas *self, uint32_t *count) {
    *count = __atomic_load_n(&self->paths, __ATOMIC_SEQ_CST);
    return 0;
}
static Bounds Canvas_GetBounds(Canvas *self, float margin) {
    Bounds bounds = {{-margin, -margin}, {self->width + margin, margin}, self->width * margin};
    return bounds;
}
static HRESULT Brittle_Break(Canvas *self) {
    (void)self;
#ifdef __cplusplus
    throw 1;
#endif
    return E_FAIL;
}
static HRESULT Brittle_Sum(Canvas *self, const int32_t *values, uint32_t count, int64_t *total) {
    (void)self;
    for (*total = 0; count--;) *total += values[count];
    return 0;
}
BINDSMITH_IMPLEMENT(Canvas, IBounded);
BINDSMITH_IMPLEMENT_WITH(Canvas, IBrittle, Brittle);

static const Point points[] = {{0, 0}, {1, 1}};

static HRESULT draw(ICanvas *canvas, uint32_t count, Fill fill) {
    Path path = {count, points, {0}, fill, 1};
    return ICanvas_Draw(canvas, &path, DRAW_SMOOTH | DRAW_CLIP);
}

static void *draw_many(void *shared) {
    ICanvas *canvas = (ICanvas *)shared;
    for (int i = 0; i < 250; i++) {
        ICanvas_AddRef(canvas);
        draw(canvas, 2, FILL_SOLID);
        ICanvas_Release(canvas);
    }
    return NULL;
}

#ifdef __cplusplus
extern "C" {
#endif

void *peer_create(uint32_t width) {
    Canvas *self = (Canvas *)calloc(1, sizeof *self);
    self->width = width;
    __atomic_add_fetch(&live, 1, __ATOMIC_SEQ_CST);
    IBounded *canvas = Canvas_add_IBounded(self);
    Canvas_add_IBrittle(self);
    return canvas;
}

uint32_t peer_live(void) { return __atomic_load_n(&live, __ATOMIC_SEQ_CST); }

uint32_t peer_release(void *canvas) { return ICanvas_Release((ICanvas *)canvas); }

#define CHECK(condition) if (!(condition)) return __LINE__

uint32_t peer_check(void *borrowed) {
    ICanvas *canvas = (ICanvas *)borrowed;
    Point origin = ICanvas_GetOrigin(canvas);
    CHECK(origin.x == 320 && origin.y == -1.5f);
    CHECK(draw(canvas, 2, FILL_SOLID) == 0);
    CHECK(draw(canvas, 2, FILL_NONE) == 1);
    CHECK(draw(canvas, 0, FILL_SOLID) == E_INVALIDARG);

    void *found[5], *never = canvas;
    CHECK(ICanvas_QueryInterface(canvas, &IID_IBrittle, &found[0]) == 0);
    IBrittle *brittle = (IBrittle *)found[0];
    CHECK(IBrittle_QueryInterface(brittle, &IID_IBounded, &found[1]) == 0);
    CHECK(IBrittle_QueryInterface(brittle, &IID_ICanvas, &found[2]) == 0);
    CHECK(IBrittle_QueryInterface(brittle, &IID_IUnknown, &found[3]) == 0);
    CHECK(ICanvas_QueryInterface(canvas, &IID_IUnknown, &found[4]) == 0);
    CHECK(found[3] == found[4]);
    CHECK(ICanvas_QueryInterface(canvas, &IID_INever, &never) == E_NOINTERFACE && !never);

    Bounds bounds = IBounded_GetBounds((IBounded *)found[1], 2);
    CHECK(bounds.low.x == -2 && bounds.low.y == -2 && bounds.high.x == 642);
    CHECK(bounds.high.y == 2 && bounds.area == 1280);
    const int32_t values[] = {INT32_MAX, INT32_MAX, -4};
    int64_t total = 0;
    CHECK(IBrittle_Sum(brittle, values, 3, &total) == 0 && total == 4294967290);
    CHECK(IBrittle_Break(brittle) < 0);
    for (int i = 0; i < 5; i++) IUnknown_Release((IUnknown *)found[i]);

    pthread_t threads[4];
    for (int i = 0; i < 4; i++) CHECK(pthread_create(&threads[i], NULL, draw_many, canvas) == 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    uint32_t paths = 0;
    CHECK(ICanvas_CountPaths(canvas, &paths) == 0 && paths == 1001);
    return 0;
}

#ifdef __cplusplus
}
#endif
