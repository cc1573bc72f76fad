#include "forest.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

struct tree { forest *home; int height, references; };
struct forest { int soil, trees; spot centre; tree *elder; seed *sown; };
struct seed { int weight; seed *next; };
struct twig { twig *from; int shoots; };
struct plant { int age; };
struct oak { plant base; int acorns; };
struct ledger { atomic_int sum; };

static atomic_int live;
static void *make(size_t size) { live++; return calloc(1, size); }
static void unmake(void *object) { live--; free(object); }
int live_objects(void) { return live; }

static tree *planted(forest *f, int height) {
    tree *t = make(sizeof *t);
    *t = (tree){f, height, 1};
    f->trees++;
    return t;
}

forest *forest_new(int soil) {
    if (soil < 0) return NULL;
    forest *f = make(sizeof *f);
    *f = (forest){.soil = soil, .centre = {3, 4.5}};
    f->elder = planted(f, 99);
    return f;
}

int forest_close(forest *f) {
    int soil = f->soil;
    tree_free(f->elder);
    for (seed *next; f->sown; f->sown = next) {
        next = f->sown->next;
        seed_free(f->sown);
    }
    unmake(f);
    return soil;
}

int forest_soil(const forest *f) { return f->soil; }
const spot *forest_centre(const forest *f) { return &f->centre; }
const tree *forest_elder(const forest *f) { return f->elder; }

int forest_grow(tree **out, forest *f, int height) {
    if (height < 0) return errno = EINVAL, -1;
    *out = planted(f, height);
    return 0;
}

int forest_visit(forest *f, visitor visit, void *context) {
    int answer = visit(f->elder, context);
    return answer + f->soil;
}

void forest_sow(forest *f, seed *s) {
    s->next = f->sown;
    f->sown = s;
}

int forest_try_sow(forest *f, seed *s) {
    if (s->weight < 1) return errno = ERANGE, -1;
    forest_sow(f, s);
    return 0;
}

int forest_total(forest *f, const tree **trees, size_t count, const tree *bonus) {
    int total = bonus ? 1000 * bonus->height : 0;
    while (count--) total += trees[count]->height;
    return total;
}

forest *forest_part(forest *f, int soil) { return soil ? forest_new(soil) : f; }

chart *forest_chart(const forest *f) {
    chart *c = make(sizeof *c);
    *c = (chart){f->centre, {{1, 1.5}, {2, 2.5}}, {7, 8, 9}, make(sizeof(spot))};
    c->extra->x = 6;
    return c;
}

void chart_free(chart *c) { unmake(c->extra); unmake(c); }

/* It writes to its forest, so the sanitizer sees one that was closed first. */
void tree_free(tree *t) {
    if (--t->references) return;
    t->home->trees--;
    unmake(t);
}

void tree_ref(tree *t) { t->references++; }
int tree_height(const tree *t) { return t->height + 0 * *(volatile int *)&t->home->soil; }
forest *tree_forest(const tree *t) { return t->home; }
tree *tree_copy(const tree *t) { return planted(t->home, t->height); }

twig *twig_new(twig *from) {
    twig *t = make(sizeof *t);
    if ((t->from = from)) from->shoots++;
    return t;
}

void twig_free(twig *t) {
    if (t->from) t->from->shoots--;
    unmake(t);
}

seed *seed_new(int weight) {
    seed *s = make(sizeof *s);
    s->weight = weight;
    return s;
}

void seed_free(seed *s) { unmake(s); }
int seed_weight(const seed *s) { return s->weight; }

oak *oak_new(int age) {
    oak *o = make(sizeof *o);
    *o = (oak){{age}, 2 * age};
    return o;
}

void oak_free(oak *o) { unmake(o); }
int oak_acorns(const oak *o) { return o->acorns; }
int plant_age(const plant *p) { return p->age; }
int plant_is_older(const plant *p, const plant *other) { return p->age > other->age; }

ledger *ledger_new(void) { return make(sizeof(ledger)); }
void ledger_free(ledger *l) { unmake(l); }
int ledger_add(ledger *l, int amount) { return atomic_fetch_add(&l->sum, amount) + amount; }

gate gate_open(void) { return live++, 5; }
void gate_close(gate g) { live--; }
int gate_number(gate g) { return g; }
ticket ticket_take(void) { return live++, 6; }
void ticket_return(ticket t) { live--; }

seed *spare_seed(void) { return seed_new(1); }
void seed_scrap(seed *s) { seed_free(s); }
