/* What differs most between targets: bit-fields, small records of floats, and `...`. */
typedef struct { unsigned low : 3; int wide : 17; unsigned char flag : 1; long long large : 40; } Flags;
typedef struct { float x, y; } Point;
typedef struct { double weight; int count; } Load;
typedef struct { float only; } Lone;
typedef Point (*Mover)(Point point, Lone step, Load load);

/* Adds 1 to each field but `flag`, which it flips. */
void bump(Flags *flags);
Point swap(Point point);
/* Calls `mover({1, 2}, {0.5}, {4, 3})`, and gives `100 * x + y` of its result. */
double relay(Mover mover);
/* `scale` times the sum of `count` pairs of an int and a double. With none, `scale`. */
double total(double scale, int count, ...);
