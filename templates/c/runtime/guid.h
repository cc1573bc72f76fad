/* The guard and the definition are those that <windows.h> expects. */
#ifndef GUID_DEFINED
#define GUID_DEFINED
typedef struct _GUID {
#if BINDSMITH_WINDOWS
    unsigned long Data1;
#else
    uint32_t Data1;
#endif
    uint16_t Data2;
    uint16_t Data3;
    uint8_t Data4[8];
} GUID;
#endif
