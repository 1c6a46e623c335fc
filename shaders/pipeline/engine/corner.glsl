// Which corner of its quad this vertex is, from (0, 0) to (1, 1).
vec2 rn_corner() {
#ifdef rn_separate_triangles
    int number = 0x312210 >> gl_VertexID * 4 & 3;
#else
    int number = gl_VertexID;
#endif
    return vec2(number & 1, number >> 1);
}
