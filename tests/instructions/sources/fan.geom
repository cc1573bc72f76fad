#version 460
layout(points, invocations = 2) in;
layout(triangle_strip, max_vertices = 6) out;
layout(location = 0, xfb_buffer = 1, xfb_offset = 4) out float angle;
void main() {
    for (int i = 0; i < 6; i++) {
        angle = radians(60.0 * i);
        gl_Position = gl_in[0].gl_Position + vec4(cos(angle), sin(angle), 0, 0);
        EmitVertex();
    }
    EndPrimitive();
}
