/* Has the peer in argv[1] check the canvas of the one in argv[2], with no Python about. */
#include <dlfcn.h>
#include <stdio.h>

#include <shapes.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    void *caller = dlopen(argv[1], RTLD_NOW), *callee = dlopen(argv[2], RTLD_NOW);
    if (!caller || !callee) return puts(dlerror());
    uint32_t (*check)(void *) = dlsym(caller, "peer_check");
    void *(*create)(uint32_t) = dlsym(callee, "peer_create");
    uint32_t (*live)(void) = dlsym(callee, "peer_live");
    ICanvas *canvas = create(640);
    uint32_t line = check(canvas), before = live(), left = ICanvas_Release(canvas);
    printf("failed at %u, live %u, references %u, live %u\n", line, before, left, live());
    return 0;
}
