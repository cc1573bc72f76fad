/* Uses and misuses the library of depot.rs, which prints each fault. */
#include <assert.h>
#include <depot.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static void values(void) {
    assert(depot_version == 3);
    Point point = depot_mirror((Point){1, 2});
    assert(point.x == 2 && point.y == 1);
    assert(depot_move(&point, NULL) == DEPOT_OK && point.x == 3);
    assert(depot_move(&point, &(Point){4, 0}) == DEPOT_OK && point.x == 7);
    assert(depot_move(NULL, NULL) == DEPOT_REFUSED);
    assert(depot_move(&point, &point) == DEPOT_REFUSED && point.x == 7);
    assert(depot_label_length(&(Label){"four"}) == 4);

    int32_t input[] = {1, 2, 3}, *output = malloc(sizeof input);
    assert(depot_double(input, output, 3) == 3 && output[2] == 6);
    assert(depot_double(NULL, NULL, 0) == 0);
    assert(depot_double(NULL, output, 3) < 0);
    assert(depot_double(input, output, -1) < 0);
    assert(depot_double(input, output, INT64_MAX) < 0);
    assert(depot_double(input, input + 1, 2) < 0 && input[1] == 2);
    assert(depot_double(input, (int32_t *)((char *)output + 1), 1) < 0);
    free(output);
}

static void failures(void) {
    assert(depot_panic(0) == DEPOT_PANICKED);
    assert(depot_panic(1) == DEPOT_PANICKED);
    assert(depot_panic_quietly() == 0);
    uint32_t quotient, rest;
    assert(depot_divide(7, 2, &quotient, &rest) == 0 && quotient == 3 && rest == 1);
    assert(depot_divide(9, 2, &quotient, NULL) == 0 && quotient == 4);
    assert(depot_divide(1, 0, &quotient, NULL) == (HRESULT)0x80004005 && quotient == 0);
    assert(depot_divide(1, 1, NULL, NULL) == (HRESULT)0x80004003);
    assert(depot_errno(ENOENT) == -1 && errno == ENOENT);
    /* Its destructor panics, and then so does its `drop`. */
    assert(shed_close(shed_open("poisoned")) == DEPOT_PANICKED && depot_alive() == 0);
}

static void buffers(void) {
    char *one = depot_shout("one"), *two = depot_shout("two");
    assert(!strcmp(one, "ONE") && !strcmp(two, "TWO"));
    depot_free(one);
    depot_free(one);
    depot_free(two);
    depot_free(NULL);
    assert(!depot_shout(NULL));
    assert(!memcmp(depot_widen(u"é"), u"é!", sizeof u"é!"));

    uint32_t *squares;
    uint8_t count;
    assert(depot_squares(4, &squares, &count) == DEPOT_OK && count == 4 && squares[3] == 9);
    depot_free(squares);
    assert(depot_squares(0, &squares, &count) == DEPOT_OK && count == 0);
    depot_free(squares);
    assert(depot_squares(256, &squares, &count) == DEPOT_REFUSED && !squares);

    uint16_t primes[3];
    uint32_t *room = malloc(sizeof *room);
    assert(depot_primes(NULL, room) == DEPOT_OK && *room == 3);
    assert(depot_primes(primes, room) == DEPOT_OK && primes[2] == 5);
    free(room);
}

static int released;
static int32_t add(int32_t value, void *context) { return value + *(int *)context; }
static void release(void *context) { released++, free(context); }
static int32_t close_shed(int32_t value, void *shed) { return value + shed_close(shed); }

static int32_t free_once(int32_t value, void *context) { return free(context), value; }

static void read_two(void *context, uint8_t *room, size_t size, uint32_t *written) {
    assert(size == 4);
    memcpy(room, context, *written = 2);
}

static int *number(int value) { return memcpy(malloc(sizeof value), &value, sizeof value); }

static void closures(void) {
    assert(depot_read(read_two, "\3\4") == 7);
    assert(depot_read(NULL, NULL) == 0);

    assert(depot_subscribe(true, add, number(10), release) == DEPOT_OK);
    assert(depot_fire(1) == 11 && released == 0);
    depot_forget();
    assert(released == 1);
    /* The library keeps this closure, though the call fails. */
    assert(depot_subscribe(false, add, number(10), release) == DEPOT_NO && released == 2);
    assert(depot_fire(1) == -7);
    assert(depot_subscribe(true, NULL, number(10), release) == DEPOT_REFUSED && released == 3);

    Shed shed = shed_open("north");
    int *context = number(20);
    shed_listen(shed, add, context);
    assert(depot_fire(1) == 21);
    assert(!strcmp(shed_visit(shed, close_shed, shed), "north"));
    free(context);
    assert(depot_fire(1) == -7);
    int thirty = 30;
    assert(shed_open_listening(add, &thirty, &shed) == DEPOT_OK && depot_fire(1) == 31);
    assert(shed_close(shed) == DEPOT_OK && depot_fire(1) == -7);
    assert(shed_open_listening(NULL, NULL, &shed) == DEPOT_OK && depot_fire(1) == 0);
    assert(shed_close(shed) == DEPOT_OK);
    assert(depot_spread(add, &thirty) == 63);
    depot_later(free_once, number(0));
    assert(released == 3 && depot_alive() == 0);
}

static void objects(void) {
    assert(!shed_open(""));
    Shed shed = shed_open("south"), other = shed_open("west");
    const char *name = shed_name(shed);
    assert(!strcmp(shed_name(other), "west") && shed_name(shed) == name && !strcmp(name, "south"));
    assert(shed_close(other) == DEPOT_OK && shed_close(NULL) == DEPOT_OK);
    assert(shed_close(other) == DEPOT_REFUSED);

    Shelf shelf = (Shelf)&shelf;
    assert(shed_shelf(other, &shelf) == DEPOT_REFUSED && !shelf);
    assert(shed_shelf(NULL, &shelf) == DEPOT_REFUSED);
    assert(shed_shelf((Shed)&shelf, &shelf) == DEPOT_REFUSED);
    assert(shed_shelf(shed, NULL) == DEPOT_REFUSED && depot_alive() == 1);
    assert(shed_shelf(shed, &shelf) == DEPOT_OK && shelf_shed(shelf) == shed);
    assert(!shed_name((Shed)shelf));

    /* Parents that are closed first stay for as long as their children. */
    Shelf copy = shelf_copy(shelf);
    shelf_close(shelf);
    assert(shed_close(shed) == DEPOT_OK && !shelf_shed(copy));
    Box box = shelf_box(copy);
    shelf_close(copy);
    assert(depot_alive() == 3 && !strcmp(box_address(box), "south"));
    box_close(&box);
    assert(!box && depot_alive() == 0);
    box_close(&box);
    box_close(NULL);

    Cart cart, carts[255];
    assert(cart_new(&cart) == DEPOT_OK && cart_sell(cart) == DEPOT_NO);
    assert(cart_push(cart) == 1 && cart_sell(cart) == DEPOT_OK && depot_alive() == 0);
    for (int n = 0; n < 255; n++) assert(cart_new(&carts[n]) == DEPOT_OK && carts[n]);
    assert(cart_new(&cart) == DEPOT_PANICKED && depot_alive() == 255);
    for (int n = 0; n < 255; n++) cart_close(carts[n]);
}

static Tally tally;
static Shed local;
static Cart cart;

static void *count(void *unused) {
    for (int n = 0; n < 1000; n++) tally_add(tally, 1);
    tally_release(tally);
    return unused;
}

static void *trespass(void *unused) {
    assert(!shed_name(local));
    assert(cart_push(cart) == 1);
    return unused;
}

static void threads(void) {
    pthread_t thread[3];
    tally = tally_new();
    local = shed_open("east");
    assert(cart_new(&cart) == DEPOT_OK);
    for (int n = 0; n < 3; n++) {
        assert(n == 2 || tally_retain(tally) == tally);
        pthread_create(&thread[n], NULL, n == 2 ? trespass : count, NULL);
    }
    for (int n = 0; n < 3; n++) pthread_join(thread[n], NULL);
    assert(tally_sum((Tally[]){tally, -1, tally}, 3) == 4000 && cart_push(cart) == 2);
    tally_release(tally);
    assert(tally_retain(tally) == -1);
    assert(shed_close(local) == DEPOT_OK);
    cart_close(cart);
}

static void on_a_thread(void *(*run)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, argument);
    pthread_join(thread, NULL);
}

static void *close_a_shed(void *shed) { return assert(shed_close(shed) == DEPOT_OK), NULL; }
static void *close_a_shelf(void *shelf) { return shelf_close(shelf), NULL; }
static void *close_a_box(void *box) { return box_close(box), NULL; }

static int32_t close_from_afar(int32_t value, void *shed) {
    on_a_thread(close_a_shed, shed);
    assert(depot_alive() == 2);
    return value;
}

static void *open_and_end(void *name) {
    on_a_thread(close_a_shed, shed_open(name));
    return NULL;
}

/* The thread that has an object drops it, when it next calls the library or when it ends. */
static void closing_on_another_thread(void) {
    Shed shed = shed_open("far");
    Shelf shelf;
    int *context = number(5);
    shed_listen(shed, add, context);
    assert(shed_shelf(shed, &shelf) == DEPOT_OK);
    Box box = shelf_box(shelf);
    on_a_thread(close_a_shed, shed);
    free(context);
    on_a_thread(close_a_shelf, shelf);
    assert(depot_fire(1) == -7 && !shed_name(shed) && depot_alive() == 3);
    on_a_thread(close_a_box, &box);
    assert(!box && depot_alive() == 0);

    /* A call from inside a callback drops nothing. */
    Shed visited = shed_open("near");
    shed_visit(visited, close_from_afar, shed_open("far"));
    assert(depot_alive() == 1 && shed_close(visited) == DEPOT_OK);

    /* No callback runs on a thread that is ending. */
    assert(depot_subscribe(true, add, number(10), release) == DEPOT_OK);
    on_a_thread(close_a_shed, shed_open("loud"));
    assert(depot_alive() == 0);
    on_a_thread(open_and_end, "loud");
    depot_forget();

    on_a_thread(open_and_end, "stuck");
    on_a_thread(open_and_end, "poisoned");
    assert(depot_alive() == 0);
}

static const char *lent_name;
static Shelf left_shelf;

static void *open_and_leave(void *name) {
    local = shed_open(name);
    lent_name = shed_name(local);
    assert(shed_shelf(local, &left_shelf) == DEPOT_OK);
    return NULL;
}

static void use_and_close(void *shed) {
    assert(!strcmp(shed_name(shed), "kept") && shed_close(shed) == DEPOT_OK);
}

static void *keep_under_a_key(void *key) {
    return pthread_setspecific(*(pthread_key_t *)key, shed_open("kept")), NULL;
}

static void close_at_exit(void) { use_and_close(local); }

/* A thread drops its objects as it ends, but only after the caller's last chance to use them. */
static void threads_that_end(void) {
    on_a_thread(open_and_leave, "loud");
    assert(depot_alive() == 0 && !shed_name(local) && !strcmp(lent_name, "loud"));
    assert(shed_close(local) == DEPOT_OK && shed_close(local) == DEPOT_REFUSED);
    shelf_close(left_shelf);

    pthread_key_t key;
    pthread_key_create(&key, use_and_close);
    on_a_thread(keep_under_a_key, &key);
}

int main(void) {
    values();
    failures();
    buffers();
    closures();
    objects();
    threads();
    closing_on_another_thread();
    threads_that_end();
    assert(depot_alive() == 0);
    local = shed_open("kept");
    return atexit(close_at_exit);
}
