"""Which attributes a binding may ignore. Any other one may change the ABI."""

import re

#: The reader sees the effects of these in the types, layouts and symbols that clang reports.
_MEASURED = frozenset(
    """aligned align packed ms_struct gcc_struct empty_bases layout_version mode
    vector_size ext_vector_type neon_vector_type neon_polyvector_type matrix_type
    address_space transparent_union trivial_abi overloadable abi_tag thread regparm
    cdecl stdcall fastcall thiscall vectorcall ms_abi sysv_abi regcall pascal pcs
    preserve_most preserve_all preserve_none swiftcall swiftasynccall intel_ocl_bicc
    aarch64_vector_pcs aarch64_sve_pcs""".split()  # noqa: SIM905
)
#: Attributes with no effect on the ABI. A `*` matches the rest of a name. Some of them exist only
#: in gcc or MSVC.
_HARMLESS = (
    # These document something, or ask for warnings.
    """access annotate* argument_with_type_tag availability bounded btf_* callback
    called_once counted_by* sized_by* deprecated designated_init diagnose_* enable_if
    enforce_* enum_extensibility error external_source_symbol fd_arg* flag_enum format*
    lifetime* maybe_unused nodiscard noderef noescape nonnull* nonstring
    null_terminated_string_arg pointer_with_type_tag preferred_* returns_nonnull sentinel
    strict_flex_array suppress tainted_args type_tag_for_datatype unavailable
    unsafe_buffer_usage unused uuid warn_* warning Owner Pointer analyzer_noreturn
    available_only_* allocating nonallocating blocking nonblocking
    reinitializes require_constant_*""",
    # These serve the analysis of locks, states and ownership, or other languages.
    """acquire* assert_* callable_when capability consumable* exclusive_* guarded_*
    lock* no_thread_safety_analysis param_typestate pt_guarded_* reentrant_capability
    release_* requires_* return_typestate scoped_lockable set_typestate shared_*
    test_typestate try_acquire_* unlock_function use_handle ownership_* cf_* ns_* os_*
    objc_* NSObject swift_attr swift_bridge* swift_error swift_name swift_newtype
    swift_private swift_wrapper swift_async swift_async_name swift_async_error""",
    # These guide the optimizer, or affect only the code inside a function.
    """alloc_align alloc_size align_value allocator always_inline artificial assume_aligned
    carries_dependency cfi_* cold const convergent disable_* flatten force_align_arg_pointer
    function_return gnu_inline guard hot indirect_branch leaf malloc* may_alias maybe_undef
    min_vector_width minsize ms_hook_prologue naked no_address_safety_analysis no_builtin
    no_icf no_instrument_function no_profile_instrument_function no_randomize_layout
    no_reorder no_sanitize* no_speculative_load_hardening no_split_stack no_stack_* noalias
    nocf_check noclone nodebug noduplicate noinline noipa nomerge noplt noreturn _Noreturn
    not_tail_called nothrow nouwtable novtable optimize optnone patchable_function_entry
    preserve_access_index pure reproducible unsequenced restrict safebuffers simd spectre
    speculative_load_hardening stack_protect standalone_debug strict_gs_check target
    target_clones target_version xray_* zero_call_used_regs intrin_type no_init_all""",
    # These are for the linker.
    """cpu_dispatch cpu_specific export_name import_* hybrid_patchable model
    alias allocate code_seg common constructor destructor dllexport dllimport
    exclude_from_explicit_instantiation externally_visible ifunc init_priority
    internal_linkage loader_uninitialized lto_visibility_public no_destroy always_destroy
    nocommon nodirect_extern_access noinit persistent retain section selectany symver
    tls_model type_visibility used using_if_exists visibility weak weak_import weakref""",
)
#: This pattern is slow to compile, so it is compiled on first use.
_IS_HARMLESS = "|".join(" ".join(_HARMLESS).split()).replace("*", r"\w*")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
#: Matches an attribute as clang prints it, in its own brackets. Arm's attributes are keywords.
_PRINTED = re.compile(
    r"(?:__attribute__\(\(|__declspec\(|\[\[(?:\w+::)?|\b(?=__arm_))(\w+)"
)
_NONNULL = re.compile(r"(?:__attribute__\(\(|\[\[gnu::)_*nonnull_*\b(?:\(([\d, ]*)\))?")
_NO_FLOATS = re.compile(
    r'\btarget\("[^"]*(no-sse2?\b(?!\.)|no-x87|no-80387|nofp\b|general-regs-only|soft-float)'
)


def bare_name(attribute: str) -> str:
    """An attribute's name without its decorations: `gnu::__packed__` becomes `packed`."""
    name = attribute.rpartition("::")[2]
    return name[2:-2] if name.startswith("__") and name.endswith("__") else name


def is_harmless(name: str) -> bool:
    return bool(re.fullmatch(_IS_HARMLESS, name))


def attributes_in(printed: str) -> list[str]:
    """The names of the attributes in a declaration or a type, as clang prints it."""
    return [bare_name(name) for name in _PRINTED.findall(_STRING.sub("", printed))]


def nonnull_in(printed: str, count: int) -> set[int]:
    """The positions, from 0, that a function's own `nonnull` attributes cover."""
    positions: set[int] = set()
    for listed in _NONNULL.findall(printed):
        numbers = re.findall(r"\d+", listed)
        positions.update([int(n) - 1 for n in numbers] or range(count))
    return positions


def unknown_in(printed: str) -> list[str]:
    """The attributes in the text that may change the ABI without the reader noticing."""
    names = [
        n for n in attributes_in(printed) if not (n in _MEASURED or is_harmless(n))
    ]
    return names + [f"target({word})" for word in _NO_FLOATS.findall(printed)]
