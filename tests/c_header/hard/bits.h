/* Unnamed, empty and whole bit-fields, in unions, and of typedefs. */
#include <stdint.h>
typedef unsigned short half;
struct gaps { unsigned : 3; unsigned a : 2; unsigned : 0; unsigned b : 1; int : 5, : 2; char c; };
struct zero_first { long long : 0; char a; char : 0; char b : 1; short : 0; char c; };
struct whole { uint64_t a : 64; uint32_t b : 32; signed char c : 8; };
union overlaid { uint32_t all; uint8_t low : 3; struct { half x : 9, y : 7; uint16_t z : 4; }; };
struct plain_char { char a : 3; char b : 6; long c : 20; };
struct aligned_bits { char a; int b : 3 __attribute__((aligned(8))); int c : 30 __attribute__((packed)); };
struct padding_clash { int padding; int : 4; int padding_after_padding : 4; };
