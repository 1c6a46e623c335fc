// Which way an image faces: x right and y down on screen, with 128 for level.
#include "sample.glsl"

rn_constant in float rn_normal_rows;

#ifdef rn_of_quad
rn_constant in vec4 rn_axes;

mat2 rn_image_axes() {
    return mat2(rn_axes);
}
#else
// A mesh may stretch one row of its image, and then has no second axis.
vec2 rn_direction(vec2 axis) {
    return axis == vec2(0.0) ? axis : normalize(axis);
}

// The image's own axes on screen, which follow every turn and flip.
mat2 rn_image_axes() {
    vec2 across = dFdx(rn_texel), down = dFdy(rn_texel);
    return mat2(rn_direction(vec2(across.x, down.x)), rn_direction(vec2(across.y, down.y)));
}
#endif

vec4 rn_normal() {
    mat2 axes = rn_image_axes();
    vec2 inside = clamp(rn_wrapped(rn_texel), vec2(0.5), rn_rect_of.zw + 0.5);
    vec2 texel = rn_rect_of.xy + vec2(0.0, rn_normal_rows) + inside;
#ifdef rn_filtered
    vec3 at = rn_page < 0 ? vec3(texel, ~rn_page) : vec3(floor(texel) + 0.5, rn_page);
    vec2 stored = textureLod(rn_atlas, at / vec3(textureSize(rn_atlas, 0).xy, 1.0), 0.0).xy;
#else
    vec2 stored = texelFetch(rn_atlas, ivec3(texel, rn_page), 0).xy;
#endif
    vec2 tilt = rn_normal_rows > 0.0 ? axes * ((stored - 128.0 / 255.0) * vec2(1.0, -1.0)) : vec2(0.0);
    return vec4(tilt + 128.0 / 255.0, 0.0, 1.0);
}
