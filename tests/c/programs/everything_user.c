#include <everything.h>
#include <everything.h>
#include <math.h>
#include <string.h>

#include "check.h"

#ifdef __cplusplus
#include <type_traits>
#define HAS_TYPE(value, type) (std::is_same_v<std::decay_t<decltype(value)>, type>)
extern "C" void light(Lamp *lamp);
#else
#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)
void light(Lamp *lamp);
#endif

static void constants(void) {
    CHECK(HAS_TYPE(LIMIT, uint32_t) && LIMIT == 4096);
    CHECK(HAS_TYPE(LOWEST, int64_t) && LOWEST == INT64_MIN);
    CHECK(HAS_TYPE(ALL_BITS, uint64_t) && ALL_BITS == UINT64_MAX);
    CHECK(HAS_TYPE(TENTH, float) && TENTH == 0.1f);
    CHECK(HAS_TYPE(ENDLESS, double) && ENDLESS == INFINITY);
    CHECK(HAS_TYPE(ENABLED, bool) && ENABLED);
    CHECK(!strcmp(GREETING, "gr\xc3\xbcn \"quoted\" back\\slash\n"));
    CHECK(sizeof NOT_UTF8 == 4 && !memcmp(NOT_UTF8, "\xff\0\xfe", 4));
    CHECK(sizeof WIDE == sizeof L"wide" && !memcmp(WIDE, L"wide", sizeof WIDE));
    CHECK(sizeof UTF16 == 8 && UTF16[1] == 0xd83d && UTF16[2] == 0xde00);
    CHECK(!memcmp(&CLASS_ID, "\x8d\x6e\x2f\x0c\x3a\x7d\x60\x4f\x9a\x41\x5b\x1e\x0c\x52\x7b\x13", 16));
    CHECK(E_TOO_BIG < 0 && (uint32_t)E_TOO_BIG == 0x80040201u);
    CHECK(HAS_TYPE(NO_WINDOW, void *) && (uintptr_t)NO_WINDOW == UINTPTR_MAX);
    CHECK(HAS_TYPE(NO_FILE, intptr_t) && NO_FILE == -1);
    CHECK(TITLE_KEY.set.Data1 == 0x5b1e0c52 && TITLE_KEY.id == 2);
}

static int direction(Gear gear) {
    switch (gear) {
    case GEAR_REVERSE: return -1;
    case GEAR_DRIVE: return 1;
    case 77: return 77;
    default: return 0;
    }
}

static void enums(void) {
    Access access = ACCESS_READ | ACCESS_TOP;
    access |= ACCESS_WRITE;
    access &= ~ACCESS_READ;
    CHECK(access == 0x80000002u && ACCESS_TOP > 0);
    CHECK(direction(USUAL_GEAR) == 1 && direction(-1) == -1 && direction(77) == 77);
    CHECK(sizeof(Switch) == 1 && Switch_ON == 1 && sizeof Switch_ON == 1);
}

static void records(void) {
    Lamp lamp;
    memset(&lamp, 0, sizeof lamp);
    light(&lamp);
    CHECK(lamp.mode == 5 && lamp.level == -70 && lamp.lit);
    CHECK(lamp.gear == GEAR_REVERSE && lamp.room == 9);
    Event event;
    event.raw = 0xfffe0003;
    CHECK(event.dx == 3 && event.dy == -2 && offsetof(Event, pressed.ms) == 16);
    CHECK(sizeof(Wire) == 18 && sizeof(Slot) == 8 && offsetof(Slot, size) == 5);
    CHECK(sizeof(Lane) == 64 && sizeof(Message) == 4 && sizeof(Context) == 24);
    Node node;
    CHECK(sizeof *node.row == 16 && HAS_TYPE(node.names, const char *const *));
}

static void functions(void) {
    Pair pair = {1, 2};
    CHECK(swap(pair).x == 2 && sum_all(3, 10, 20, 30) == 60);
    CHECK(++hit_count == 4 && gravity == 9.5 && !strcmp(banner, "hello"));
}

static void interfaces(void) {
    ICircle *circle = NULL;
    CHECK(make_circle(1.5f, &circle) == 0);
    CHECK(ICircle_GetCentre(circle).x == 1.5f && ICircle_GetCentre(circle).y == -2);
    CHECK(ICircle_GetKey(circle, 41).id == 42 && ICircle_GetKey(circle, 0).set.Data1 == 7);
    CHECK(ICircle_Scale(circle, 2) == 0 && ICircle_Scale_(circle, 5, 1) == 1);
    uint32_t width = 0, height = 0;
    CHECK(circle->lpVtbl->GetSize(circle, &width, &height) == 0 && width - height == 160);
    void *object = NULL;
    CHECK(ICircle_QueryInterface(circle, &CLASS_ID, &object) < 0);
    CHECK(ICircle_QueryInterface(circle, &IID_IShape, &object) == 0);
    IShape *shape = (IShape *)object;
    CHECK(IShape_GetCentre(shape).x == 12 && ICircle_Touches(circle, shape));
    CHECK(IUnknown_QueryInterface((IUnknown *)shape, &IID_IUnknown, &object) == 0);
    CHECK(IUnknown_AddRef((IUnknown *)object) == 4 && IUnknown_Release((IUnknown *)object) == 3);
    CHECK(IShape_Release(shape) == 2 && IID_ICircle.Data4[7] == 0x66);
}

int main(void) {
    constants();
    enums();
    records();
    functions();
    interfaces();
    return FINISH();
}
