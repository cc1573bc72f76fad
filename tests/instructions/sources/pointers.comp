#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; int value; };
layout(push_constant) uniform Start { Node first; };
void main() { first.next.next.value += first.value; }
