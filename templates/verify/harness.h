/* `bindsmith_fill` gets a value from the runner, and `bindsmith_show` reports one to
   it. */
#define BINDSMITH_RESULT -1
#define BINDSMITH_SUBJECT -2
#define BINDSMITH_DRIVER 0
#define BINDSMITH_CALLEE 1
#define BINDSMITH_ANY(type) (*(__typeof__(type) *)0)

BINDSMITH_VISIBLE void bindsmith_fill(int, int, void *, __SIZE_TYPE__, int);
BINDSMITH_VISIBLE void bindsmith_show(int, int, const void *, __SIZE_TYPE__, int);
