#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(binding = 0) buffer Data { float sum; uvec4 votes; };
void main() {
    votes = subgroupBallot(sum > 0.0);
    if (subgroupElect()) sum = subgroupExclusiveAdd(sum) + subgroupClusteredMax(sum, 4);
}
