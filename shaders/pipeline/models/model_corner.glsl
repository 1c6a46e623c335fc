// For a vertex shader: one corner of a face of a copy.
// store.py and planning.py in features/models lay the textures out.

uniform usampler2D faces;
uniform sampler2D copies;
uniform usampler2D parts;  // a face and its copy, two pairs to a texel
uniform int first_face;  // the model's, in `faces`
uniform int first_in_model, first_copy, first_part;

out vec3 position;  // from the camera
out vec3 normal;
out vec4 tint;
int copy_number;  // in `copies`

#ifdef textured
uniform sampler2D uvs;  // of this model's faces, two corners to a texel
out vec2 uv;
#ifdef multisampled
centroid out vec2 uv_inside;
#endif
#endif

ivec2 texel_of(int item, int texels) {
    return ivec2((item & 1023) * texels, item >> 10);
}

#ifdef textured
vec2 uv_of(int face, int corner) {
    ivec2 first = texel_of(face, 2);
#if defined(wireframe_mode) || defined(points_mode)
    // A face's very edge is often the border with another part of the picture, so look a little inside it.
    vec4 ab = texelFetch(uvs, first, 0), cd = texelFetch(uvs, first + ivec2(1, 0), 0);
    vec4 two = corner < 2 ? ab : cd;
    return mix((corner & 1) == 0 ? two.xy : two.zw, (ab.xy + ab.zw + cd.xy + cd.zw) / 4.0, 0.03);
#else
    vec4 two = texelFetch(uvs, first + ivec2(corner >> 1, 0), 0);
    return (corner & 1) == 0 ? two.xy : two.zw;
#endif
}
#endif

// Writes the outputs above. False for a vertex to leave out: in a wireframe, of an edge that is not a polygon's own.
bool place_corner() {
    int item = gl_VertexID / VERTICES, vertex = gl_VertexID - item * VERTICES;
#ifdef in_parts
    int part = first_part + item;
    uvec4 both = texelFetch(parts, ivec2(part >> 1 & 511, part >> 10), 0);
    ivec2 pair = ivec2((part & 1) == 0 ? both.xy : both.zw);
#else
    ivec2 pair = ivec2(first_in_model + item, gl_InstanceID);
#endif
#if defined(wireframe_mode)
    int corner = (vertex + 1) >> 1 & 3;
#elif defined(points_mode)
    int corner = vertex;
#else
    int corner = (vertex - vertex / 3) & 3;  // 0 1 2, 2 3 0
#endif
    copy_number = first_copy + pair.y;
    ivec2 face = texel_of(first_face + pair.x, 5), copy = texel_of(copy_number, 4);
    uvec4 point = texelFetch(faces, face + ivec2(corner, 0), 0), colors = texelFetch(faces, face + ivec2(4, 0), 0);
    vec4 x = texelFetch(copies, copy, 0), y = texelFetch(copies, copy + ivec2(1, 0), 0);
    vec4 z = texelFetch(copies, copy + ivec2(2, 0), 0), offset = texelFetch(copies, copy + ivec2(3, 0), 0);

    position = mat3(x.xyz, y.xyz, z.xyz) * uintBitsToFloat(point.xyz) + offset.xyz;
    // The cofactors keep a normal square to its face, however the copy is stretched.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    normal = normalize(cofactors * (vec3(uvec3(point.w) >> uvec3(0, 10, 20) & 1023u) - 511.999));
    vec3 color = vec3(uvec3(colors[corner]) >> uvec3(0, 8, 16) & 255u) / 255.0;
    tint = vec4(color * vec3(x.w, y.w, z.w), offset.w);
#ifdef textured
    uv = uv_of(pair.x, corner);
#ifdef multisampled
    uv_inside = uv;
#endif
#endif
#ifdef wireframe_mode
    return colors[vertex >> 1] >> 24 != 0u;
#else
    return true;
#endif
}
