#include <engines.h>
#include <stdio.h>

int main(void)
{
    const int32_t values[] = {2, 3, 4};
    EngineTable tables[2];
    for (int i = 0; i < 2; i++)
        EngineTable_load(&tables[i], engine_open(i));
    for (int i = 0; i < 2; i++) {
        const EngineTable *table = &tables[i];
        Lane lane = table->engine_lane(table->handle);
        printf("%d %d %d\n", table->engine_apply(table->handle, 3),
            table->lane_fold(lane, values, 3), table->engine_extra != NULL);
    }
    return 0;
}
