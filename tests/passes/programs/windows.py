import api

assert api.LoadCursorW(None, api.IDC_ARROW)
assert api.FindAtomW(7) == 7

key = api.RegOpenKeyW(api.HKEY_CURRENT_USER, "Software")[1]
for subkey in (None, ""):
    with api.RegOpenKeyW(key, subkey)[1] as same:
        assert same == int(key)
    assert api.RegFlushKey(key) == 0, "the key is still open"

status = api.MEMORYSTATUSEX()
api.GlobalMemoryStatusEx(status)
assert status.ullTotalPhys
api.FileIconInit(0)  # Wine's has no name either, and does nothing.
assert api.seven() == 7
print("agreed")
