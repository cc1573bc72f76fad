#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0) buffer Data { int values[]; };
int step_of(int n) {
    switch (n % 5) {
    case -1: return 3;
    case 0: n *= 2;
    case 4: break;
    default: return n - 1;
    }
    return n;
}
void main() {
    [[dependency_length(4)]] for (int i = 0; i < values.length(); i++) {
        [[flatten]] if (values[i] == 0) continue;
        values[i] = step_of(values[i]);
    }
}
