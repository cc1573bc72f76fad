#version 460
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int count = 12;
layout(constant_id = 2) const bool twice = true;
layout(constant_id = 3) const float scale = 0.1;
const int total = twice ? count * 2 : -count;
const ivec3 spread = ivec3(count, total, 1).zyx;
shared float cache[total + 1];
void main() { cache[spread.y] = scale; barrier(); }
