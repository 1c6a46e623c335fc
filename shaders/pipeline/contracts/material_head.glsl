// What a material's author can use. docs/materials.md is the reference.
#include "view.glsl"
#include "free_names.glsl"
#include "sample.glsl"
#ifdef rn_normals
#include "normal.glsl"
vec4 rn_facing;
#endif

in vec2 rn_position;
flat in float rn_covers;
out vec4 rn_color;
mat2 rn_footprint;

struct Sprite {
    vec4 color;
    vec4 tint;
    vec2 texel;
    vec2 size;
    vec2 uv;
    vec2 position;
    float time;
};

vec4 image(vec2 texel) {
    texel = rn_wrapped(texel);
    bool inside = all(greaterThanEqual(texel, vec2(0.0))) && all(lessThanEqual(texel, vec2(rn_rect.zw + 1)));
    return inside ? rn_sample(texel, rn_footprint) : vec4(0.0);
}

uniform float rn_reach;

Sprite rn_begin() {
#ifdef rn_normals
    rn_facing = rn_normal();  // it takes derivatives, which a discard would spoil
#endif
    rn_footprint = mat2(dFdx(rn_texel), dFdy(rn_texel));
    vec2 size = vec2(rn_rect.zw + 1);
    vec2 texel = rn_reach > 0.0 ? rn_wrapped(rn_texel) : clamp(rn_wrapped(rn_texel), vec2(0.0), size);
    return Sprite(image(texel) * rn_tint, rn_tint, texel, size, texel / size, rn_position, rn_time);
}

void rn_finish(vec4 color) {
    rn_color = vec4(color.rgb, color.a * rn_covers);
#ifdef rn_normals
    rn_color = rn_facing * clamp(rn_color.a, 0.0, 1.0);
#endif
}
