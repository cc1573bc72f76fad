#ifdef __i386__
#define WIDTH 4
#else
#define WIDTH 8
#endif
struct word { long value; int tag : 3; };
int weigh(struct word *word);
