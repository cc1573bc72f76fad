/* Flexible and empty arrays. */
#include <stddef.h>
#include <stdint.h>
struct packet { uint16_t length; uint64_t words[]; };
struct old_packet { uint8_t length; uint32_t words[0]; };
struct rows { int count; short cell[][3]; };
struct wraps { int id; struct packet packet; };
typedef int open_row[];
struct by_name { char count; open_row row; };
struct marker { int before; char middle[0]; int after; };
size_t packet_size(const struct packet *packet);
int sum_of(size_t count, const int values[count]);
int sum_row(open_row row);
int sum_cube(const int cube[2][3][4], int (*open)[]);
