int import(int of) { return of + 1; }
int import_(void) { return 2; }
int Import(void) { return 3; }
int wrapper(void) { return 4; }
int zeroed(void) { return 5; }
int stat_size(void) { return 6; }
int last_of(int row[3]) { return row[2]; }
signed char narrow(signed char a, unsigned short b, _Bool c, float d) { return a * (b + c + (int)d); }
