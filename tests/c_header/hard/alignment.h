/* Alignment on typedefs, members and records, computed, lowered, and under packing. */
#include <stdalign.h>
#include <stdint.h>
typedef int32_t raised __attribute__((aligned(16)));
typedef int64_t lowered __attribute__((aligned(2)));
typedef struct { char tag; } padded_name __attribute__((aligned(8)));
typedef struct { char tag; } __attribute__((aligned(8))) padded_record;
typedef struct quad { float lane[4]; } quad __attribute__((aligned(16)));
struct quads { char a; struct quad by_tag; char b; quad by_name; };
struct by_typedef { char a; raised b; char c; lowered d; lowered e[2]; char f; padded_name g; padded_record h; };
struct computed { char a; alignas(double) char b; char c __attribute__((aligned(2 * sizeof(long long)))); char d __attribute__((aligned)); };
struct one_packed { char a; int b __attribute__((packed)); short c; };
struct packed_then_aligned { char a; int b __attribute__((packed, aligned(2))); char c; };
struct __attribute__((packed)) typedef_in_packed { char a; raised b; };
struct __attribute__((aligned(64))) cache_line { int a; };
struct lines { char a; struct cache_line two[2]; };
union __attribute__((packed)) loose { char a[5]; uint32_t b; };
#pragma pack(push, 4)
struct four { char a; double b; struct { char c; int64_t d; } inner; };
#pragma pack(push, 1)
struct one { char a; raised b; union { short c; double d; }; };
#pragma pack(pop)
struct four_again { char a; int64_t b __attribute__((aligned(16))); };
#pragma pack(pop)
_Pragma("pack(push, 2)") struct by_operator { char a; int b; }; _Pragma("pack(pop)")
struct natural { char a; double b; };
