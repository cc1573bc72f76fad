"""The machine code of the gate in gate.py, and the C that it was compiled from.

It has to be native, since it runs when Python no longer can, and it comes compiled so that
a package needs no compiler.
"""

SOURCE = """
typedef __INTPTR_TYPE__ word;
typedef void Handler(void *cif, char *result, void **arguments, void *data);

struct Gate {
    word is_open, calls;
    int (*is_initialized)(void);
    void *(*thread_state)(void);
};

struct Entry {
    struct Gate *gate;
    Handler *handler;
    void *data;
    const volatile char *refusal;
    word size, room;
};

void enter(void *cif, char *result, void **arguments, struct Entry *entry) {
    struct Gate *gate = entry->gate;
    __atomic_fetch_add(&gate->calls, 1, __ATOMIC_SEQ_CST);
    word is_open = __atomic_load_n(&gate->is_open, __ATOMIC_SEQ_CST);
    /* The refusal also stands if Python fails to give a result, as with its modules emptied. */
    char *place = result;
    if (entry->room >= 0) place = *(char **)result = *(char **)arguments[entry->room];
    for (word n = 0; n < entry->size; n++) place[n] = entry->refusal[n];
    if ((is_open && gate->is_initialized()) || gate->thread_state())
        entry->handler(cif, result, arguments, entry->data);
    __atomic_fetch_sub(&gate->calls, 1, __ATOMIC_SEQ_CST);
}
"""

#: `enter` in hexadecimal, by the row's classifier.
CODE: dict[str, str] = {
    "sysv64": (
        "f30f1efa4157415641554154534889cb4989d64989f74989fc4c8b29f049ff4508498b4500488b51"
        "284889f14885d2780a498b0cd6488b0949890f48837b20007e1731d2488b7318408a341640883411"
        "48ffc2483b53207ceb4885c0740841ff551085c0750941ff55184885c07410488b4b104c89e74c89"
        "fe4c89f2ff5308f049ff4d085b415c415d415e415fc3"
    ),
    "sysv32": (
        "f30f1efb5553575683ec0c8b7c242c8b6c24288b5c24248b37f0ff46048b068b571489d985d27808"
        "8b4c95008b09890b837f10007e1231d28b6f0c8a5c1500881c11423b57107cf085c07407ff560885"
        "c07507ff560c85c07415ff7708ff74242cff74242cff74242cff570483c410f0ff4e0483c40c5e5f"
        "5b5dc3"
    ),
    "win64": (
        "415741565657534883ec204c89ce4c89c74889d34989ce4d8b39f049ff4708498b07498b51284889"
        "d94885d2780a488b0cd7488b0948890b48837e20007e1731d24c8b4618458a04104488041148ffc2"
        "483b56207ceb4885c0740841ff571085c0750941ff57184885c074104c8b4e104c89f14889da4989"
        "f8ff5608f049ff4f084883c4205b5f5e415e415fc3"
    ),
    "win32": (
        "555357568b7c24208b6c241c8b5c24188b37f0ff46048b068b571489d985d278088b4c95008b0989"
        "0b837f10007e1231d28b6f0c8a5c1500881c11423b57107cf085c07407ff560885c07507ff560c85"
        "c07415ff7708ff742420ff742420ff742420ff570483c410f0ff4e045e5f5b5dc3"
    ),
    "aapcs64": (
        "fd7bbca9f85f01a9780040f9fd030091f65702a9f50303aaf60300aaf44f03a9f30302aaf40301aa"
        "17230091e8fe5fc808050091e8fe09c8a9ffff3508ffdfc8aa1640f9e90314aa8a00f8b7697a6af8"
        "290140f9890200f9aa1240f95f0500f12b010054ea031faaab0e40f96b696a382b692a384a050091"
        "ab1240f95f010beb4bffff54880000b4080b40f900013fd680000035080f40f900013fd6c00000b4"
        "a88e40a9e00316aae10314aae20313aa00013fd6e8fe5fc8080500d1e8fe09c8a9ffff35f44f43a9"
        "f65742a9f85f41a9fd7bc4a8c0035fd6"
    ),
    "aapcs": (
        "f04b2de9004093e50360a0e10290a0e10150a0e1047084e20080a0e15bf07ff59f0f97e1010080e2"
        "901f87e1000051e3faffff1a5bf07ff50510a0e1000094e55bf07ff5142096e5000052e302119957"
        "102096e50010915500108555010052e3070000ba0020a0e30c3096e50230d3e70230c1e7012082e2"
        "103096e5030052e1f8ffffba000050e30300000a080094e530ff2fe1000050e30300001a0c0094e5"
        "30ff2fe1000050e30500000a044096e50800a0e1083096e50510a0e10920a0e134ff2fe15bf07ff5"
        "9f0f97e1010040e2901f87e1000051e3faffff1a5bf07ff5f08bbde8"
    ),
    "lp64d": (
        "397106fc22f826f44af04eec52e856e436848462138a840085462f30da060f00300394600f003002"
        "18743289ae8aaa892e85634807000e074a970863086123b0aa000c70635fb0008145106c2e960346"
        "06003307b5002300c70010708505e3c6c5fe81c68868029501e5886c029519c5186414684e85d685"
        "4a8602977d552f30aa06e2704274a2740279e269426aa26a21618280"
    ),
    "zseries": (
        "eb9ff0480024a7fbff60e39050000004a7090001eb00900800e8b90400a2e30090000004e3205028"
        "0002b90400b5b90400d4b90400c3b9040013a744000eeb120003000de311d0000004e31010000004"
        "e310c0000024e558b0200000a7c40013a7290000e330b0180004e332300000764232100041202001"
        "e320b0200020a744fff3ec08000a007ce310901000040de1ec26000a007ee310901800040de1ec28"
        "0010007ce310b0080004e350b0100004b904002ab904003cb904004d0de1a709ffffeb00900800e8"
        "eb9ff0e8000407fe"
    ),
}
