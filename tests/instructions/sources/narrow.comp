#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int8_t tiny; uint16_t small; float16_t half_; } data;
void main() {
    data.tiny += int8_t(-7);
    data.small ^= 0xbeefus;
    data.half_ = data.half_ * -1.5hf + 0.0001hf;
}
