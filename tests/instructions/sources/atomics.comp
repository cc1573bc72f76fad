#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) coherent buffer Data { uint count; uint last; };
layout(binding = 1, r32ui) uniform coherent uimage2D grid;
void main() {
    last = atomicAdd(count, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
    imageStore(grid, ivec2(0), imageLoad(grid, ivec2(1)) + imageAtomicMax(grid, ivec2(2), last));
}
