#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(early_fragment_tests) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 4u, 0xff, gl_FragCoord.xyz, 0.01, vec3(0, 1, 0), 100.0);
    while (rayQueryProceedEXT(query)) {}
    if (rayQueryGetIntersectionTypeEXT(query, true) != 0u) demote;
}
