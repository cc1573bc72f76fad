#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int values[]; };
void main() {
    coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
    coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
    coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> c;
    coopMatLoad(a, values, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
    c = coopMatMulAdd(a, b, c, gl_MatrixOperandsSaturatingAccumulation);
    coopMatStore(c, values, 64, 8, gl_CooperativeMatrixLayoutColumnMajor);
}
