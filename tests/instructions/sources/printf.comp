#version 460
#extension GL_EXT_debug_printf : require
void main() { debugPrintfEXT("at \"%v3u\"\n\\ %f", gl_GlobalInvocationID, 2.5); }
