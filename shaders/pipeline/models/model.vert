// One corner of a face of a copy. store.py and render.py in features/models lay the textures out.

uniform usampler2D faces;
uniform sampler2D copies;
uniform usampler2D parts;  // a face and its copy, two pairs to a texel
uniform int first_face, first_copy, first_part;
uniform mat4 to_clip;
uniform float point_size;

out vec3 position;  // from the camera
out vec3 normal;
out vec4 tint;

ivec2 texel_of(int item, int texels) {
    return ivec2((item & 1023) * texels, item >> 10);
}

void main() {
    int item = gl_VertexID / VERTICES, vertex = gl_VertexID - item * VERTICES;
#ifdef in_parts
    int part = first_part + item;
    uvec4 both = texelFetch(parts, ivec2(part >> 1 & 511, part >> 10), 0);
    ivec2 pair = ivec2((part & 1) == 0 ? both.xy : both.zw);
#else
    ivec2 pair = ivec2(item, gl_InstanceID);
#endif
#if defined(wireframe_mode)
    int corner = (vertex + 1) >> 1 & 3;
#elif defined(points_mode)
    int corner = vertex;
#else
    int corner = (vertex - vertex / 3) & 3;  // 0 1 2, 2 3 0
#endif
    ivec2 face = texel_of(first_face + pair.x, 5), copy = texel_of(first_copy + pair.y, 4);
    uvec4 point = texelFetch(faces, face + ivec2(corner, 0), 0), colors = texelFetch(faces, face + ivec2(4, 0), 0);
    vec4 x = texelFetch(copies, copy, 0), y = texelFetch(copies, copy + ivec2(1, 0), 0);
    vec4 z = texelFetch(copies, copy + ivec2(2, 0), 0), offset = texelFetch(copies, copy + ivec2(3, 0), 0);

    position = mat3(x.xyz, y.xyz, z.xyz) * uintBitsToFloat(point.xyz) + offset.xyz;
    // The cofactors keep a normal square to its face, however the copy is stretched.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    normal = normalize(cofactors * (vec3(uvec3(point.w) >> uvec3(0, 10, 20) & 1023u) - 511.999));
    vec3 color = vec3(uvec3(colors[corner]) >> uvec3(0, 8, 16) & 255u) / 255.0;
    tint = vec4(color * vec3(x.w, y.w, z.w), offset.w);
    gl_Position = to_clip * vec4(position, 1.0);
#if defined(wireframe_mode)
    if (colors[vertex >> 1] >> 24 == 0u) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // not one of the polygon's own edges
#elif defined(points_mode)
    gl_PointSize = point_size;
#endif
}
