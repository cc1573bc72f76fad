"""Items that every API may use without describing them."""

from bindsmith.model.items import Interface, Method, Param
from bindsmith.model.types import GUID, HRESULT, PRIMITIVES, VOID, Pointer

IUNKNOWN = Interface(
    name="IUnknown",
    doc="The root of COM interfaces: asks for other interfaces and counts references.",
    iid="00000000-0000-0000-c000-000000000046",
    methods=(
        Method(
            name="QueryInterface",
            params=(
                Param(name="riid", type=Pointer(GUID, const=True), direction="in"),
                Param(name="object", type=Pointer(Pointer(VOID)), direction="out"),
            ),
            returns=HRESULT,
        ),
        Method(name="AddRef", returns=PRIMITIVES["u32"]),
        Method(name="Release", returns=PRIMITIVES["u32"]),
    ),
)
