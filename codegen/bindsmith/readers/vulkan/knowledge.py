"""Facts that the registry leaves to the C headers and to the specification's prose."""

from bindsmith.model.targets import SELECTORS, TARGETS, VULKAN_SYSTEMS, Targets

#: The registry also describes other APIs, such as Vulkan SC.
API = "vulkan"
ORIGIN = "the Vulkan API Registry, by The Khronos Group Inc."
LICENSE = "Apache-2.0 OR MIT"
FIRST_VERSION = "VK_VERSION_1_0"

RESULT, SUCCESS, INCOMPLETE = "VkResult", "VK_SUCCESS", "VK_INCOMPLETE"
ERROR = "VkError"
#: A command that returns this code keeps using its arguments until this handle's work is done.
DEFERRED, OPERATION = "VK_OPERATION_DEFERRED_KHR", "VkDeferredOperationKHR"
#: These commands return each element only once, so a retry after `VK_INCOMPLETE` would lose some.
DRAINING = ("vkGetPastPresentationTimingGOOGLE", "vkGetDeviceFaultReportsKHR")

#: The commands that map memory, each with the mapping's size and the parameter that has the memory.
MAPPINGS = {
    "vkMapMemory": ("size", "memory"),
    "vkMapMemory2": ("pMemoryMapInfo.size", "pMemoryMapInfo"),
    "vkMapMemory2KHR": ("pMemoryMapInfo.size", "pMemoryMapInfo"),
}
#: The commands that unmap the memory in their last parameter.
UNMAPPING = ("vkUnmapMemory", "vkUnmapMemory2", "vkUnmapMemory2KHR")
#: The length of each array in these lists of pointers.
INNER_LENGTHS = dict.fromkeys(
    ("ppBuildRangeInfos", "ppMaxPrimitiveCounts"), "pInfos.geometryCount"
)
#: The `const void*` parameters and fields that are opaque values, with a handle name for each.
TOKENS = {"pCheckpointMarker": "CheckpointMarker", "pHandle": "MetalObject"}

#: The commands that look up the commands of a handle and its descendants. `UNLOADING` has the
#: commands after which those are no longer valid.
LOADERS = {"VkDevice": "vkGetDeviceProcAddr", "VkInstance": "vkGetInstanceProcAddr"}
UNLOADING = ("vkDestroyDevice", "vkDestroyInstance")

#: The targets of each platform. Other platforms, such as Android, have no target.
PLATFORMS: dict[str, Targets] = {
    **dict.fromkeys(("", "provisional"), TARGETS),
    **{name: SELECTORS[system] for name, system in VULKAN_SYSTEMS.items()},
}

C_TYPES = {
    **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)},
    "void": "void",
    "char": "char",
    "int": "i32",
    "size_t": "usize",
    "float": "f32",
    "double": "f64",
}

#: The objects of window systems, which programs get from those systems' own libraries.
FOREIGN_OBJECTS = (
    *("Display", "xcb_connection_t", "wl_display", "wl_surface"),
    *("IDirectFB", "IDirectFBSurface", "ubm_device", "ubm_surface"),
)
#: The types of window systems. None stands for one that is only pointed at.
FOREIGN_TYPES: dict[str, str | None] = {
    **dict.fromkeys(FOREIGN_OBJECTS),
    **dict.fromkeys(("Window", "VisualID", "RROutput"), "ulong"),
    **dict.fromkeys(("xcb_window_t", "xcb_visualid_t", "DWORD"), "u32"),
    **dict.fromkeys(("HINSTANCE", "HWND", "HMONITOR", "HANDLE"), "void*"),
    "SECURITY_ATTRIBUTES": None,
    "LPCWSTR": "const char16*",
}
