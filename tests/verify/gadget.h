/* One of each thing that bindings can get wrong. */
#include <stdint.h>

#define GADGET_LIMIT 4242
#define GADGET_NAME "gadget"
enum gadget_mode { GADGET_IDLE = 7001, GADGET_BUSY };

struct span { int32_t low; int32_t high; };
struct switches { uint32_t red : 3; uint32_t green : 5; uint32_t spare : 20; };

typedef struct IGadget IGadget;
typedef struct IGadgetVtbl {
    int32_t (*Start)(IGadget *self, int32_t speed);
    int32_t (*Stop)(IGadget *self, int32_t speed);
} IGadgetVtbl;
struct IGadget { const IGadgetVtbl *lpVtbl; };

int64_t gadget_scale(int64_t amount, double factor);
int gadget_open(int flags) __asm__("gadget_open_v2");
