#include <awkward.h>

int printf(const char *, ...);
#define CHECK(fact) (void)((fact) || printf("line %d\n", __LINE__))

int main(void) {
    CHECK(NULL_ == 1 && linux_ == 2 && INT32_MAX_ == 3 && BINDSMITH_PACKED_ == 9);
    CHECK(width == 4 && height == 5 && sizeof height == 8 && label[2] == 'x');
    CHECK(1 / Draw < 0 && self == 7 && lpVtbl == 8 && 1 - count == 11 && tagged == 11);
    CHECK(sizeof LOWEST_INT == 4 && LOWEST_INT == INT32_MIN);
    CHECK(LARGEST_FLOAT == __FLT_MAX__ && TINY == __DBL_DENORM_MIN__);
    CHECK(__builtin_isnan(NOT_A_NUMBER) && sizeof NOT_A_NUMBER == 4);
    CHECK(HUGE_BITS >> 64 == UINT64_MAX && (uint64_t)HUGE_BITS == 1);
    CHECK(!__builtin_memcmp(TRICKY, "?" "?/ ?" "?" "?= \x04" "1 \0" "007 */", sizeof TRICKY));
    CHECK(WIDE_TRICKY[0] == 0x85 && WIDE_TRICKY[1] == '1' && WIDE_TRICKY[2] == 0x20ac);
    CHECK(WIDE_TRICKY[3] == 'a' && WIDE_TRICKY[4] == 0x1f600);
    CHECK(FAR_OFF == UINT64_MAX && LOWEST == INT64_MIN && left == -1 && true_ == 1);
    CHECK(offsetof(class_, int__) == 0 && offsetof(class_, int_) == 4);
    CHECK(offsetof(class_, width) == 12 && sizeof(size_t_) == 2);
    CHECK(sizeof(struct stat) == 16 && sizeof(struct tagged) == 4);
    CHECK(offsetof(Same, b) == 5 && sizeof(Same) == 9);
    CHECK(by_microsoft(9, 2) == 7 && by_sysv(9, 2) == 11 && errno_ == 13 && last_code == 14);
    return printf("done\n") < 0;
}
