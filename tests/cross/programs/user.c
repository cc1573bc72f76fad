#include <stdio.h>

#include "probe.h"

static Point move(Point point, Lone step, Load load) {
    return (Point){point.x + step.only, point.y + load.weight * load.count};
}

int main(void) {
    Flags flags = {.low = 5, .wide = -65000, .large = -(1ll << 38)};
    bump(&flags);
    Point point = swap((Point){1.5f, 2.5f});
    printf("%d %d %d %lld\n", flags.low, flags.wide, flags.flag, (long long)flags.large);
    printf("%g %g %g\n", point.x, point.y, relay(move));
    printf("%g %g\n", total(2.5, 0), total(2, 2, 1, 0.5, -4, 0.25));
}
