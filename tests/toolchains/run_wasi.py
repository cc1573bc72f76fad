"""Runs a WASI program in Wasmtime: run_wasi.py PROGRAM ARGUMENTS."""

import sys

import wasmtime

if __name__ == "__main__":
    system = wasmtime.WasiConfig()
    system.argv = sys.argv[1:]
    system.inherit_stdin()
    system.inherit_stdout()
    system.inherit_stderr()
    settings = wasmtime.Config()
    settings.cranelift_opt_level = "none"
    store = wasmtime.Store(wasmtime.Engine(settings))
    store.set_wasi(system)
    linker = wasmtime.Linker(store.engine)
    linker.define_wasi()
    module = wasmtime.Module.from_file(store.engine, sys.argv[1])
    try:
        linker.instantiate(store, module).exports(store)["_start"](store)
    except wasmtime.ExitTrap as ending:
        sys.exit(ending.code)
