"""The libraries of a package. A package gets a generated file instead.

Each table is keyed by the environment variable that overrides a library's path.
"""

#: Each library, as the metadata names it.
LIBRARIES: dict[str, str] = {}
#: The library that `load_library` loads by default.
MAIN: str = ""
#: The file to load on Linux, where the major version is known.
SONAMES: dict[str, str] = {}
#: The name to load on Windows, if it differs there.
WINDOWS_NAMES: dict[str, str] = {}
#: The libraries to search when this one lacks a symbol.
OTHERS: dict[str, list[str]] = {}
#: The libraries that inline functions may call.
SHIM_CALLS: list[str] = []
#: What pkg-config is asked for.
PKG_CONFIG: dict[str, str] = {}

# Building a wheel fills in the rest. Its files are in the folder `lib`, beside this one.
BUNDLED: dict[str, str] = {}
#: On Linux, the symbols that the wheel's files define and also look up through the loader.
BUNDLED_CALLS: list[str] = []
BUNDLED_READS_ENVIRON: bool = False
#: The shim, by the libraries that it was built for: `any` or `bundled`.
SHIMS: dict[str, str] = {}
#: The symbols that each of the shim's functions takes from other libraries.
SHIM_IMPORTS: dict[str, list[str]] = {}
#: On Windows, the DLL that the shim takes each library's symbols from.
SHIM_DLLS: dict[str, str] = {}
