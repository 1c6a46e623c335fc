// Which way an image faces: x right and y down on screen, with 128 for level.
#include "sample.glsl"

flat in int rn_normal_rows;

// A mesh may stretch one row of its image, and then has no second axis.
vec2 rn_direction(vec2 axis) {
    return axis == vec2(0.0) ? axis : normalize(axis);
}

vec4 rn_normal() {
    // The image's own axes on screen, which follow every turn and flip.
    vec2 across = dFdx(rn_texel), down = dFdy(rn_texel), tilt = vec2(0.0);
    if (rn_normal_rows > 0) {
        vec2 inside = clamp(rn_wrapped(rn_texel), vec2(0.5), vec2(rn_rect.zw) + 0.5);
        vec2 texel = vec2(rn_rect.xy + ivec2(0, rn_normal_rows)) + inside;
        vec3 at = rn_page < 0 ? vec3(texel, ~rn_page) : vec3(floor(texel) + 0.5, rn_page);
        vec2 stored = textureLod(rn_atlas, at / vec3(textureSize(rn_atlas, 0).xy, 1.0), 0.0).xy - 128.0 / 255.0;
        tilt = stored.x * rn_direction(vec2(across.x, down.x)) - stored.y * rn_direction(vec2(across.y, down.y));
    }
    return vec4(tilt + 128.0 / 255.0, 0.0, 1.0);
}
