"""Programs that call macros: a library of our own, and real ones."""

import re
import sys
from pathlib import Path

import pytest

import bindsmith
from tests.extension.building import build_extension
from tests.macros.programs import HERE, python_says, rust_says
from tests.support import load_api
from tests.toolchains import apt, cargo, clang, gcc, gxx, run

pytestmark = pytest.mark.slow
LANGUAGES = ["c", "rust", "python"]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """By way of `import`, so that the description is seen to keep everything."""
    out = tmp_path_factory.mktemp("shop")
    description = out / "shop.yaml"
    bindsmith.import_api(HERE / "shop.h", overlay=HERE / "shop.yaml", out=description)
    bindsmith.generate(description, lang=LANGUAGES, out=out)
    shim = next((out / "c").rglob("*shim.c"))
    shared = [gcc(), "-shared", "-fPIC", "-Wall", "-Werror", f"-iquote{HERE}"]
    (out / "shim.c").write_bytes(shim.read_bytes())
    run([*shared, HERE / "shop.c", out / "shim.c", "-o", out / "libshop.so"])
    return out


def test_python_calls_macros(shop):
    library = str(shop / "libshop.so")
    program = (HERE / "use_shop.py").read_text()
    assert (
        python_says(shop, program, SHOP_LIBRARY=library, SHOP_SHIM=library) == "done\n"
    )


def test_python_calls_compiled_macros(shop, tmp_path):
    options = {"lang": ["python"], "python_extension": True}
    bindsmith.generate(shop / "shop.yaml", out=tmp_path, **options)
    build_extension(tmp_path / "python/shop")
    library = str(shop / "libshop.so")
    program = (HERE / "use_shop.py").read_text()
    said = python_says(tmp_path, program, SHOP_LIBRARY=library, SHOP_SHIM=library)
    assert said == "done\n"


@pytest.mark.parametrize("features", ["", '"dynamic"'])
def test_rust_calls_macros(shop, features):
    program = (HERE / "use_shop.rs").read_text()
    assert rust_says(shop, "shop", program, "shop", features=features) == "done\n"


def test_the_package_passes_mypy(shop):
    cache = f"--cache-dir={shop / 'mypy'}"
    run(
        [sys.executable, "-m", "mypy", "--strict", cache, "-p", "shop"],
        cwd=shop / "python",
    )


def test_the_crate_is_formatted_and_passes_clippy(shop):
    run([cargo(), "fmt", "--check"], cwd=shop / "rust")
    run([cargo(), "clippy", "-q", "--offline", "--", "-Dwarnings"], cwd=shop / "rust")


@pytest.mark.parametrize("compiler", [gcc, clang, gxx])
def test_c_calls_macros(shop, compiler):
    (shop / "user.c").write_bytes((HERE / "use_shop.c").read_bytes())
    options = ["-Wall", "-Wextra", "-Wconversion", "-Werror", f"-I{shop}/c/include"]
    run([compiler(), *options, "user.c", "-L.", "-lshop", "-o", "program"], cwd=shop)
    assert (
        run([shop / "program"], env={"LD_LIBRARY_PATH": str(shop)}).stdout == "done\n"
    )


def lua_headers():
    apt("liblua5.4-dev")
    return [Path("/usr/include/lua5.4", f"{n}.h") for n in ("lua", "lauxlib", "lualib")]


@pytest.fixture(scope="module")
def lua(tmp_path_factory):
    out = tmp_path_factory.mktemp("lua")
    bindsmith.generate(
        lua_headers(), library="lua5.4", name="lua", lang=LANGUAGES, out=out
    )
    return out


def test_most_of_luas_macros_are_bound_with_no_overlay():
    headers = lua_headers()
    text = "".join(header.read_text() for header in headers)
    defined = set(re.findall(r"#\s*define\s+(\w+)\(", text))
    api = load_api(headers, name="lua")
    bound = {item.name for item in api.items if getattr(item, "body", None)}
    unbound = {head.partition("(")[0] for head in api.macros}
    # The rest are under an `#if` that does not hold.
    defined &= bound | unbound
    assert len(defined) >= 54
    assert len(defined & bound) >= 0.8 * len(defined)


def test_lua_runs_a_script_through_its_macros_in_python(lua):
    program = """
import lua
state = lua.luaL_newstate()
lua.luaL_openlibs(state)
def add(state):
    lua.lua_pushinteger(state, lua.lua_tointeger(state, 1) + lua.lua_tointeger(state, 2))
    return 1
kept = lua.lua_CFunction(add)
lua.lua_register(state, "add", kept)
assert not lua.luaL_dostring(state, "return function(n) return 'sum ' .. add(n, 2) end")
assert lua.lua_isfunction(state, -1)
lua.lua_pushinteger(state, 40)
assert lua.lua_pcall(state, 1, 1, 0) == lua.LUA_OK
print(lua.lua_tostring(state, -1), lua.luaL_typename(state, -1))
lua.lua_pop(state, 1)
assert lua.luaL_dostring(state, "error('no', 0)") == 1
print(lua.lua_tostring(state, -1), lua.lua_gettop(state))
lua.lua_close(state)
"""
    assert python_says(lua, program) == "b'sum 42' b'string'\nb'no' 1\n"


def test_lua_runs_a_script_through_its_macros_in_rust(lua):
    program = """
use lua::*;
use std::ffi::CStr;

unsafe extern "C" fn add(state: *mut lua_State) -> i32 {
    lua_pushinteger(state, lua_tointeger(state, 1) + lua_tointeger(state, 2));
    1
}

fn main() {
    const FIRST_UPVALUE: i32 = lua_upvalueindex(1);
    assert_eq!(FIRST_UPVALUE, LUA_REGISTRYINDEX - 1);
    unsafe {
        let state = luaL_newstate();
        luaL_openlibs(state);
        lua_register(state, c"add".as_ptr(), Some(add));
        let script = c"return function(n) return 'sum ' .. add(n, 2) end";
        assert_eq!(luaL_dostring(state, script.as_ptr()), 0);
        lua_pushinteger(state, 40);
        assert_eq!(lua_pcall(state, 1, 1, 0), LUA_OK);
        print!("{:?} ", CStr::from_ptr(lua_tostring(state, -1)));
        lua_pop(state, 1);
        println!("{}", lua_gettop(state));
        lua_close(state);
    }
}
"""
    assert rust_says(lua, "lua", program) == '"sum 42" 0\n'


def test_openssl_takes_a_host_name(tmp_path):
    apt("libssl-dev")
    only = "SSL_set_tlsext_host_name SSL_get_servername SSL_new SSL_CTX_new TLS_method"
    header = Path("/usr/include/openssl/ssl.h")
    options = {"name": "openssl", "library": "ssl", "lang": ["python"], "out": tmp_path}
    bindsmith.generate(header, only=only.split(), **options)
    program = """
from openssl import *
connection = SSL_new(SSL_CTX_new(TLS_method()))
print(SSL_set_tlsext_host_name(connection, b"example.org"), SSL_get_servername(connection, 0))
"""
    assert python_says(tmp_path, program) == "1 b'example.org'\n"


def test_libgit2_accepts_its_own_initializers(tmp_path):
    apt("libgit2-dev")
    only = ["GIT_CLONE_OPTIONS_INIT", "git_clone_options_init"]
    header = Path("/usr/include/git2.h")
    bindsmith.generate(header, only=only, library="git2", lang=["python"], out=tmp_path)
    program = """
import git2
filled = git2.git_clone_options()
assert git2.git_clone_options_init(filled, 1) == 0
ours = git2.GIT_CLONE_OPTIONS_INIT
print(ours.fetch_opts.download_tags == filled.fetch_opts.download_tags, ours.checkout_opts.checkout_strategy,
      filled.checkout_opts.checkout_strategy, ours.fetch_opts.proxy_opts.version)
"""
    assert python_says(tmp_path, program) == "True 1 1 1\n"
