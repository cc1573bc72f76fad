#include <qualifiers.h>

int main() {
    start();
    while (!ready) {}
    shared counts{};
    std::atomic<int32_t> own{4};
    hit(&counts, 3);
    word both{};
    both.high->store(1);
    return !(counts.total.fetch_add(1) == 3 && hits == 3 && bump(&own) == 5 && both.all == 1ull << 32);
}
