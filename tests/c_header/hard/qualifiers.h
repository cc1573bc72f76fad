/* `volatile` and `_Atomic`, wherever they can stand. */
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef volatile uint32_t reg;
typedef volatile uint8_t window[4];
typedef _Atomic long counter;
typedef volatile struct device device;
typedef void (*volatile handler)(int);
typedef int32_t plain_row[2];
enum state { IDLE, BUSY };

struct device { reg control; volatile enum state state; uint16_t plain; device *next; };
struct bits { volatile unsigned ready : 1; unsigned mode : 3; reg level : 4; reg : 2; };
struct shared {
    char lead;
    _Atomic uint64_t total;
    char between;
    _Atomic double ratios[2];
    counter hits;
    atomic_bool done;
    atomic_size_t size;
    _Atomic(const char *) name;
    _Atomic enum state state;
    volatile _Atomic int both;
    _Atomic int *elsewhere;
    _Atomic(void (*)(void)) hook;
};
struct outer { struct shared inner; struct device devices[2]; window window; volatile plain_row row; handler handler; };
union word { _Atomic uint64_t all; struct { _Atomic uint32_t low; atomic_uint high; }; uint8_t bytes[8]; };
struct mailbox { int id; volatile struct { int head; int tail; }; volatile char text[]; };
struct __attribute__((packed)) squeezed { char lead; volatile int loose; _Atomic short tight; };
struct sample { volatile int value; float weight; };

extern volatile int ready;
extern const volatile uint32_t clock_ticks;
extern _Atomic int hits;
extern volatile uint8_t ring[4];
extern volatile int *volatile cursor;
extern device port;
#define PORT ((volatile uint32_t *)0x40021000u)

void start(void);
void hit(struct shared *shared, int times);
int peek(const volatile int *from);
void poke(volatile int *to, int value);
void fill(size_t count, volatile uint8_t bytes[count]);
void clear(window window);
int bump(_Atomic int *count);
reg echo(reg value, counter more);
volatile char *banner(void);
void locate(volatile int **where, const volatile char **name);
void wipe(volatile void *memory, size_t size);
struct sample doubled(struct sample sample);
uint32_t control_of(device *device);
