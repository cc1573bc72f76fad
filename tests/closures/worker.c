/* A worker runs a closure on a thread of its own, and its destructor waits for that. */
#include <pthread.h>
#include <stdlib.h>

typedef struct { void (*job)(void *); void *context; pthread_t thread; int is_busy; } Worker;
static _Atomic int live, misuses;

int live_workers(void) { return live; }
int closed_too_early(void) { return misuses; }

static void *work(void *worker) {
    ((Worker *)worker)->job(((Worker *)worker)->context);
    return 0;
}

Worker *worker_new(void) { return live++, calloc(1, sizeof(Worker)); }

void worker_start(Worker *worker, void (*job)(void *), void *context) {
    *worker = (Worker){job, context};
    worker->is_busy = 1;
    pthread_create(&worker->thread, 0, work, worker);
}

void worker_run(Worker *worker) { work(worker); }

void worker_wait(Worker *worker) {
    if (worker->is_busy && pthread_join(worker->thread, 0)) misuses++;
    worker->is_busy = 0;
}

void worker_free(Worker *worker) {
    worker_wait(worker);
    live--, free(worker);
}
