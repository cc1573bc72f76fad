"""How to ask for each CPU extension. A package gets a generated file instead."""

#: The leaf, subleaf, register and bit of CPUID, and the bits that XCR0 must have.
CPUID_BITS: dict[str, tuple[int, int, int, int, int]] = {}
#: The argument of `IsProcessorFeaturePresent`.
WINDOWS_ARM_FEATURES: dict[str, int] = {}
