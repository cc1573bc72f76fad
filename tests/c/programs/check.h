#include <stdio.h>

static int failures;
#define CHECK(fact) (void)((fact) || (printf("line %d: %s\n", __LINE__, #fact), ++failures))
#define FINISH() (printf("%d failed\n", failures), 0)
