"""A program with no `unsafe` is refused by rustc, or does no harm."""

import re
from pathlib import Path

import pytest

from tests import toolchains
from tests.rust.crates import PROGRAMS, Crate
from tests.support import ROOT, write_api

pytestmark = pytest.mark.slow
HEADER = """
typedef unsigned long address;
int depth(address of);
void start(void);
int sum(const int *values, int count);
static inline int twice(int value) { return 2 * value; }
"""
DECLARATION = re.compile(
    r"(?P<docs>(?:^ *(?:///|#\[).*\n)*)^ *(?P<words>pub (?:unsafe |safe )?|\[(?:unsafe)?\] )"
    r'(?:extern "[\w-]+" )?fn (?P<name>\w+)',
    re.MULTILINE,
)
#: The setters of a twin call nothing in the library.
TWIN = re.compile(r"^impl<'a>\s+\w+_Ref<'a>\s+\{$.*?^\}$", re.MULTILINE | re.DOTALL)
END = re.compile(r"[;{]\n")


def functions_of(crate):
    """The name of each function and method, whether it is safe, and its docs."""
    for path in crate.folder.glob("src/**/*.rs"):
        is_callers = {"runtime", "export-library"}.isdisjoint(path.parts)
        text = TWIN.sub("", path.read_text()) if is_callers else ""
        for found in DECLARATION.finditer(text):
            # In an `extern` block a function is unsafe unless it says otherwise.
            is_extern = END.search(text, found.end())[0] == ";\n"
            is_safe = "safe" in found["words"].split() or not (
                is_extern or "unsafe" in found["words"]
            )
            yield found["name"], is_safe or found["words"] == "[] ", found["docs"]


def safe_names(crate):
    return {name for name, is_safe, _ in functions_of(crate) if is_safe}


def refusal(crate, program, features=()):
    with pytest.raises(toolchains.CommandFailed) as caught:
        crate.run(f"#![forbid(unsafe_code)] use api::*; {program}", features=features)
    return str(caught.value).replace("api::", "")


@pytest.fixture
def header(tmp_path):
    (tmp_path / "t.h").write_text(HEADER)
    return tmp_path / "t.h"


@pytest.fixture(scope="module")
def vouched(tmp_path_factory):
    crate = Crate(tmp_path_factory.mktemp("safety"), PROGRAMS / "safety.yaml")
    crate.compile_c("safety.c", "libsafety.so")
    return crate


@pytest.mark.parametrize("features", [(), ("dynamic",)])
def test_nothing_from_a_header_is_safe_by_default(tmp_path, header, features):
    calls = "depth(1); raw::depth(1); start(); twice(1);"
    errors = refusal(Crate(tmp_path, header), f"fn main() {{ {calls} }}", features)
    assert errors.count("error[E0133]") == 4


def test_inference_covers_what_the_declarations_explain(tmp_path, header):
    text = "safe: inferred\nedit: {depth: {safe: false}}"
    overlay = write_api(tmp_path, text, "overlay.yaml")
    assert safe_names(Crate(tmp_path, header, overlay=overlay)) == {"start", "twice"}
    assert safe_names(Crate(tmp_path, header, overlay=overlay, raw=True)) == set()


@pytest.mark.parametrize("source", ["unistd.h", "win32json", "winmd"])
def test_no_imported_function_is_safe_and_each_says_why(tmp_path, source):
    only = ["System.Threading", "Graphics.Direct3D12"]
    if source == "unistd.h":
        crate = Crate(tmp_path, Path("/usr/include/unistd.h"))
    elif source == "win32json":
        crate = Crate(tmp_path, toolchains.win32json(), only=only)
    else:
        crate = Crate(tmp_path, toolchains.winmd(), only=only)
    found = list(functions_of(crate))
    assert {"vfork", "close"} <= {f[0] for f in found} or len(found) > 1000
    safe = {name for name, is_safe, _ in found if is_safe}
    assert safe <= {"is_invalid"}
    assert {name for name, _, docs in found if "# Safety" not in docs} == safe


def test_a_safety_section_comes_from_the_metadata(tmp_path):
    crate = Crate(
        tmp_path,
        """
        format: 1
        handles: {File: {type: i32, free: shut}}
        functions:
          shut: {params: [file: File]}
          put:
            params:
              - file: File
              - key: {type: const char*, string: true, optional: true}
              - data: {type: const u8*, length: size}
              - size: u32
        """,
    )
    docs = {}
    for name, _, text in functions_of(crate):
        docs.setdefault(name, []).append(text)
    wrapper, raw = sorted(docs["put"], key=len)[:2]
    assert "`file` must be a valid `File`" in wrapper and "`data`" not in wrapper
    assert "`key` must be null, or point at text that ends in NUL" in raw
    assert "`data` must point at `size` readable elements" in raw
    assert any("must not be used or closed again" in text for text in docs["shut"])


def test_the_shipped_overlay_vouches_for_only_some_of_zlib(tmp_path):
    toolchains.apt("zlib1g-dev")
    overlay = ROOT / "metadata/zlib.overlay.yaml"
    safe = safe_names(Crate(tmp_path, Path("/usr/include/zlib.h"), overlay=overlay))
    assert {"compress2", "crc32", "zlibVersion"} <= safe
    assert not {"zError", "crc32_combine", "deflate", "gzclose"} & safe


def test_library_threads_share_only_what_is_sync(vouched):
    program = """
        struct Job(%s);
        impl IJob_Impl for Job {
            fn Run(&self) -> Result<HRESULT> { %s; Ok(HRESULT::S_OK) }
        }
        fn main() {
            let job = std::sync::Arc::new(Job(Default::default()));
            run_on_four_threads(&implement_shared(job.clone()));
            run_on_four_threads(&implement(Job(Default::default())));
            print!("{:?}", job.0);
        }"""
    racy = program % (
        "std::rc::Rc<std::cell::Cell<u64>>",
        "self.0.set(self.0.get() + 1)",
    )
    errors = refusal(vouched, racy, ["implement"])
    assert errors.count("cannot be shared between threads safely") >= 2
    step = "self.0.fetch_add(1, std::sync::atomic::Ordering::Relaxed)"
    sound = program % ("std::sync::atomic::AtomicU64", step)
    sound = f"#![forbid(unsafe_code)] use api::*; {sound}"
    assert vouched.run(sound, features=["implement"]) == "400000"


def test_unsafe_code_can_keep_an_object_on_one_thread_and_name_a_shared_iid(vouched):
    program = """use api::*;
        struct Type(std::cell::Cell<u32>);
        unsafe impl IType_Impl for Type {
            fn Size(&self) -> u32 { self.0.replace(0) }
        }
        fn main() -> Result<()> {
            let object: IUnknown = unsafe { implement_local::<IType, _>(Type(7.into())) }.into();
            let found: IType = unsafe { object.cast_unchecked() }?;
            print!("{} {}", found.Size(), object.cast::<IJob>().is_ok());
            Ok(())
        }"""
    assert vouched.run(program, features=["implement"]) == "7 false"


def test_holes_that_vouching_does_not_open(vouched):
    program = """
        struct Liar;
        impl IBlob_Impl for Liar { fn Start(&self) -> *const u8 { 8 as _ } }
        fn casts(object: IUnknown) {
            object.cast::<IType>();
            object.cast::<ISignature>();
            object.cast::<ILongerJob>();
            object.cast::<IAnything>();
        }
        fn main() {
            listener().unwrap().vtable();
            name_length(Named { name: [1; 8] });
            raw::first(9, 8 as _);
        }"""
    errors = refusal(vouched, program, ["implement"])
    for name in ("IType", "ISignature", "ILongerJob", "IAnything"):
        assert f"`{name}: Interface` is not satisfied" in errors
    assert "use `cast_unchecked`" in errors
    assert "`IBlob_Impl` requires an `unsafe impl`" in errors
    for name in ("IListener::vtable", "name_length", "first"):
        assert re.search(f"unsafe function `(raw::)?{name}`", errors)


def test_an_iid_stays_shared_when_the_other_interface_is_not_selected(tmp_path):
    crate = Crate(tmp_path, PROGRAMS / "safety.yaml", only=["IType"])
    program = "fn cast(object: IUnknown) { object.cast::<IType>(); } fn main() {}"
    assert "`IType: Interface` is not satisfied" in refusal(crate, program)


def test_no_warnings(vouched):
    vouched.lint("--all-features")
