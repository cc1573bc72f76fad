/* Uses Win32 through generated headers alone. */
#include <stdio.h>
#include <win32/Foundation.h>
#include <win32/Media.Multimedia.h> /* It repeats SEEK_SET of <stdio.h>. */
#include <win32/Storage.FileSystem.h>
#include <win32/System.Registry.h>
#include <win32/System.Threading.h>

#define CHECK(condition) if (!(condition)) return printf("failed: %s\n", #condition), 1

static BOOL count_up(INIT_ONCE_TYPE *once, void *calls, void **context) {
    (void)once, (void)context;
    ++*(int *)calls;
    return 1;
}

static uint32_t twice(void *number) { return 2 * *(uint32_t *)number; }

static int files(void) {
    char text[16] = {0};
    uint32_t count = 0;
    HANDLE file = CreateFileW(u"r\u00e9sum\u00e9.txt", FILE_GENERIC_WRITE, FILE_SHARE_NONE, NULL,
                              CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, 0);
    CHECK(file != INVALID_HANDLE_VALUE);
    CHECK(WriteFile(file, (const void *)"bindings", 8, &count, NULL) && CloseHandle(file));

    WIN32_FIND_DATAW found;
    CHECK(FindClose(FindFirstFileW(u"r*.txt", &found)));
    /* The name with no A or W is the wide function. */
    file = CreateFile(found.cFileName, FILE_GENERIC_READ, FILE_SHARE_READ, NULL,
                      OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, 0);
    CHECK(ReadFile(file, (void *)text, sizeof text, &count, NULL) && CloseHandle(file));
    printf("file: %s, %u of %u bytes\n", text, count, found.nFileSizeLow);
    return 0;
}

static int callbacks(void) {
    INIT_ONCE_TYPE once = {0};
    int calls = 0;
    CHECK(InitOnceExecuteOnce(&once, count_up, &calls, NULL));
    CHECK(InitOnceExecuteOnce(&once, count_up, &calls, NULL));
    uint32_t number = 21, result = 0;
    HANDLE thread = CreateThread(NULL, 0, twice, &number, 0, NULL);
    CHECK(WaitForSingleObject(thread, 10000) == WAIT_OBJECT_0);
    CHECK(GetExitCodeThread(thread, &result) && CloseHandle(thread));
    printf("callback: %d call, %u\n", calls, result);
    return 0;
}

static int registry(void) {
    const uint16_t *path = u"Software\\BindsmithInC";
    uint32_t value = 1234567, back = 0, size = sizeof back;
    REG_VALUE_TYPE type = REG_NONE;
    HKEY key;
    CHECK(!RegCreateKeyExW(HKEY_CURRENT_USER, path, 0, NULL, REG_OPTION_VOLATILE,
                           KEY_ALL_ACCESS, NULL, &key, NULL));
    CHECK(!RegSetValueExW(key, u"n", 0, REG_DWORD, (const uint8_t *)&value, sizeof value));
    CHECK(!RegQueryValueExW(key, u"n", NULL, &type, (uint8_t *)&back, &size));
    CHECK(!RegCloseKey(key) && !RegDeleteKeyW(HKEY_CURRENT_USER, path));
    CHECK(RegOpenKeyW(HKEY_CURRENT_USER, path, &key) == ERROR_FILE_NOT_FOUND);
    printf("registry: %u, type %u\n", back, type);
    return 0;
}

static int last_error(void) {
    CHECK(!DeleteFileW(u"no such folder\\file"));
    WIN32_ERROR error = GetLastError();
    CHECK(error == ERROR_PATH_NOT_FOUND);
    printf("last error: %u\n", error);
    return 0;
}

int main(void) { return files() || callbacks() || registry() || last_error(); }
