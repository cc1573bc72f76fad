#define METHOD static __attribute__((ms_abi))
METHOD void *get_window(void *self, int id) { return (void *)(long)(id + 1); }
METHOD int get_mood(void *self, int id) { return id + 2; }
METHOD int *get_word(void *self, int *result, int id) { *result = id + 3; return result; }
METHOD int peek(void *self, int *value) { *value = 9; return 1; }
static void *vtable[] = {get_window, get_mood, get_word, peek}, *object = vtable;
void scalars(void **found) { *found = &object; }
