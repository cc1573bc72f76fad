#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int64_t big; double precise_; uint64_t mask; } data;
void main() {
    data.big = data.big * -81985529216486895l + 1l;
    data.mask &= 0xfedcba9876543210ul;
    data.precise_ = data.precise_ * 3.141592653589793lf + 1e300lf;
}
