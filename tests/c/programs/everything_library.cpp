// The library that everything.yaml describes, written without the generated header.
#include <stdarg.h>
#include <stdint.h>

struct Pair { float x, y; };
struct Key { uint32_t set[4], id; };
struct Lamp {
    uint8_t mode : 3;
    int32_t level : 17;
    uint32_t : 2;
    bool lit : 1;
    uint32_t : 0;
    int32_t gear : 2;
    uint8_t room;
};

#ifdef MICROSOFT_ON_LINUX
#define CALL __attribute__((ms_abi))
#else
#define CALL
#endif

struct Circle {
    virtual int32_t CALL QueryInterface(const uint32_t *iid, void **object) {
        if (iid[0] != 0 && iid[0] != 0x11111111) return (int32_t)0x80004002;
        *object = this;
        references++;
        return 0;
    }
    virtual uint32_t CALL AddRef() { return ++references; }
    virtual uint32_t CALL Release() { return --references; }
#ifdef MICROSOFT_ON_LINUX
    virtual Pair *CALL GetCentre(Pair *result) { return &(*result = {radius, -2}); }
    virtual Key *CALL GetKey(Key *result, uint32_t salt) {
        return &(*result = {{7, 0, 0, 0}, salt + 1});
    }
#else
    virtual Pair GetCentre() { return {radius, -2}; }
    virtual Key GetKey(uint32_t salt) { return {{7, 0, 0, 0}, salt + 1}; }
#endif
    virtual int32_t CALL ScaleEvenly(float by) { return radius *= by, 0; }
    virtual int32_t CALL Scale(float x, float y) { return radius *= x - y, 1; }
    virtual int32_t CALL GetSize(uint32_t *width, uint32_t *height) {
        return *width = 640, *height = 480, 0;
    }
    virtual int32_t CALL Next(void **) { return 1; }
    virtual bool CALL Touches(Circle *other) { return other == this; }

    uint32_t references = 1;
    float radius = 0;
};
static Circle circle;

extern "C" {
#ifdef _MSC_VER
// What this object would otherwise need from Microsoft's runtime.
int _fltused;
#endif
int32_t hit_count = 3;
extern const double gravity = 9.5;
extern const char banner_v2[] = "hello";

int32_t make_circle(float radius, Circle **made) {
    circle.radius = radius;
    *made = &circle;
    return 0;
}
Pair swap_v2(Pair pair) { return {pair.y, pair.x}; }
int32_t sum_all(int32_t count, ...) {
    va_list rest;
    va_start(rest, count);
    int32_t total = 0;
    while (count--) total += va_arg(rest, int32_t);
    va_end(rest);
    return total;
}
void light(Lamp *lamp) {
    lamp->mode = 5, lamp->level = -70, lamp->lit = true, lamp->gear = -1, lamp->room = 9;
}
}
