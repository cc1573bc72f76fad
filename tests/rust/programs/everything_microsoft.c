#define MICROSOFT
#include "everything.c"
