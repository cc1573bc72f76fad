/* A library of objects, spelled as real headers spell them. */
#include <stddef.h>

typedef struct forest forest;
typedef struct tree tree;
typedef struct twig twig;
typedef struct seed seed;
typedef struct oak oak;
typedef struct plant plant;
typedef struct ledger ledger;
typedef int gate;
typedef int ticket;

typedef struct { int x; double y; } spot;
typedef struct { spot centre; spot corners[2]; int rings[3]; spot *extra; } chart;
typedef int (*visitor)(const tree *visited, void *context);

/* How many objects are allocated. */
int live_objects(void);

forest *forest_new(int soil);
int forest_close(forest *f);
int forest_soil(const forest *f);
const spot *forest_centre(const forest *f);
const tree *forest_elder(const forest *f);
int forest_grow(tree **out, forest *f, int height);
int forest_visit(forest *f, visitor visit, void *context);
/* These take the seed over. The second leaves one that is too light to the caller. */
void forest_sow(forest *f, seed *s);
int forest_try_sow(forest *f, seed *s);
int forest_total(forest *f, const tree **trees, size_t count, const tree *bonus);
/* With a soil of 0, it gives the forest back. */
forest *forest_part(forest *f, int soil);
chart *forest_chart(const forest *f);
void chart_free(chart *c);

void tree_free(tree *t);
void tree_ref(tree *t);
int tree_height(const tree *t);
forest *tree_forest(const tree *t);
tree *tree_copy(const tree *t);

/* A twig grows from another, or from none. */
twig *twig_new(twig *from);
void twig_free(twig *t);

seed *seed_new(int weight);
void seed_free(seed *s);
int seed_weight(const seed *s);
/* A spare seed has a destructor of its own. */
seed *spare_seed(void);
void seed_scrap(seed *s);

oak *oak_new(int age);
void oak_free(oak *o);
int oak_acorns(const oak *o);
int plant_age(const plant *p);
int plant_is_older(const plant *p, const plant *other);

ledger *ledger_new(void);
void ledger_free(ledger *l);
int ledger_add(ledger *l, int amount);

gate gate_open(void);
void gate_close(gate g);
int gate_number(gate g);
ticket ticket_take(void);
void ticket_return(ticket t);

/* These free their argument too. */
#define SEED_DROP(s) do { if (s) seed_free(s); } while (0)
#define FOREST_DROP(f) do { if ((f) != NULL) forest_close(f); } while (0)
#define SEED_RETIRE(s, l) (ledger_add(l, seed_weight(s)), seed_free(s))
#define SEED_SOW(f, s) (seed_weight(s), forest_sow(f, s))
#define CHART_DROP(c) (live_objects(), chart_free(c))
#define CHART_RETIRE(c, l, n) (ledger_add(l, n), chart_free(c))
#define CHARTS_DROP(one, other) do { chart_free(one); chart_free((chart *)(other)); } while (0)
#define SPARE_RETIRE(s, l) (ledger_add(l, 1), seed_scrap(s))
