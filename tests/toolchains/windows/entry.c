/* The entry points of a C program and of a DLL, where there is no Windows SDK.
 * Each part is compiled alone, so that the linker takes only those that it needs. */

#if defined(DLL)
int _DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
#elif defined(EXE)
int __getmainargs(int *count, char ***arguments, char ***environment, int expands, int *mode);
int main(int count, char **arguments);
void exit(int status);

void mainCRTStartup(void) {
    int count, mode = 0;
    char **arguments, **environment;
    __getmainargs(&count, &arguments, &environment, 0, &mode);
    exit(main(count, arguments));
}
#else
/* Any code that uses a float names this. */
int _fltused;
#endif
