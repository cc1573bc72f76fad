/* Every value of a trial is passed in a 64-bit word. An argument is stored at the start
   of its word. */
#ifdef __cplusplus
typedef bool bindsmith_bool;
#define BINDSMITH_C extern "C"
#else
typedef _Bool bindsmith_bool;
#define BINDSMITH_C
#endif
#undef BINDSMITH_VISIBLE
#define BINDSMITH_VISIBLE __attribute__((__visibility__("default")))
typedef unsigned long long bindsmith_word;
extern BINDSMITH_VISIBLE bindsmith_word bindsmith_words[], bindsmith_result;

static __inline__ bindsmith_word bindsmith_bits(double bindsmith_real) {
    bindsmith_word bindsmith_found;
    __builtin_memcpy(&bindsmith_found, &bindsmith_real, sizeof bindsmith_found);
    return bindsmith_found;
}

#define BINDSMITH_TRIAL(name) BINDSMITH_C BINDSMITH_VISIBLE void name(void)
#define BINDSMITH_ARGUMENT(position, type) (*(__typeof__(type) *)&bindsmith_words[position])
/* This is a function pointer type, whether `name` is a typedef of a function or of a
   pointer. */
#define BINDSMITH_CALLBACK(name) __typeof__(&**(name *)0)
#define BINDSMITH_KEEP_VOID(call) call
#define BINDSMITH_KEEP_INTEGER(call) bindsmith_result = (bindsmith_word)(call)
#define BINDSMITH_KEEP_ADDRESS(call) bindsmith_result = (__SIZE_TYPE__)(call)
#define BINDSMITH_KEEP_FLOAT(call) bindsmith_result = bindsmith_bits(call)
