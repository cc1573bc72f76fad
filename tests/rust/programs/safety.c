#include <pthread.h>

typedef struct Job { int (**slots)(struct Job *); } Job;
enum { RUN = 3 };

static void *work(void *job) {
    for (int i = 0; i < 100000; i++) ((Job *)job)->slots[RUN](job);
    return 0;
}

void run_on_four_threads(Job *job) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, work, job);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
}
