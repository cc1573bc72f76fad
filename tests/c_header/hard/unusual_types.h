/* Types that the model has no word for. They cost only what uses them. */
typedef _Float16 half_float;
typedef short four_shorts __attribute__((vector_size(8)));
struct has_half { char lead; half_float value; half_float more[3]; int after; };
struct has_quad { char lead; __float128 value; long double _Complex other; };
struct holds_half { struct has_half inner; void (*take)(struct has_half value); };
struct has_atomic { char lead; _Atomic int count; _Atomic(void *) next; four_shorts lanes; };
half_float half_twice(half_float value);
void half_fill(half_float *values, struct has_half *record);
void pass_half(struct holds_half value);
int unaffected(struct has_atomic *value);
