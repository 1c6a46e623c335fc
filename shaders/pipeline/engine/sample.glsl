// Read a call's image. No lookup leaves its rectangle, so neighbours in the atlas never bleed in.
// `rn_filtered` is defined for batches that hold a smooth image; the rest keep the cheap path.
#include "constant.glsl"

uniform sampler2DArray rn_atlas;

in vec2 rn_texel;
rn_constant in vec4 rn_rect_of;
rn_constant in float rn_page_of;
#define rn_rect ivec4(rn_rect_of)
#define rn_page int(rn_page_of)
#ifdef rn_varying_tint
in vec4 rn_tint;
#else
rn_constant in vec4 rn_tint;
#endif

#ifdef rn_repeats
flat in vec2 rn_repeat;  // 1 on an axis along which the image is tiled

vec2 rn_wrapped(vec2 texel) {
    vec2 size = vec2(rn_rect.zw + 1);
    return texel - rn_repeat * size * floor(texel / size);
}
#else
vec2 rn_wrapped(vec2 texel) {
    return texel;
}
#endif

vec4 rn_fetch(vec2 texel, int page) {
    return texelFetch(rn_atlas, ivec3(rn_rect.xy + clamp(ivec2(rn_wrapped(texel)), ivec2(0), rn_rect.zw), page), 0);
}

vec4 rn_nearest(vec2 texel) {
    return rn_fetch(texel, rn_page);
}

#ifdef rn_filtered
vec4 rn_bilinear(vec2 texel) {
#ifdef rn_repeats
    // GL's own filter cannot reach round to the other side of a rectangle.
    vec2 first = floor(texel - 0.5) + 0.5, share = texel - first;
    vec4 upper = mix(rn_fetch(first, ~rn_page), rn_fetch(first + vec2(1.0, 0.0), ~rn_page), share.x);
    vec4 lower = mix(rn_fetch(first + vec2(0.0, 1.0), ~rn_page), rn_fetch(first + 1.0, ~rn_page), share.x);
    return mix(upper, lower, share.y);
#else
    vec2 inside = vec2(rn_rect.xy) + clamp(texel, vec2(0.5), vec2(rn_rect.zw) + 0.5);
    return textureLod(rn_atlas, vec3(inside / vec2(textureSize(rn_atlas, 0).xy), ~rn_page), 0.0);
#endif
}

#ifdef rn_distance_fields
rn_constant in float rn_distance_range;  // the texels between 0 and 1; or 0 for an image that is no distance field

// The edge of a field's shape is where the median of its colours is a half. It is white, and fades over one `area`.
vec4 rn_tap(vec2 texel, mat2 area) {
    vec4 stored = rn_bilinear(texel);
    if (rn_distance_range == 0.0) return stored;
    float median = max(min(stored.r, stored.g), min(max(stored.r, stored.g), stored.b));
    float texels_across = max((length(area[0]) + length(area[1])) * 0.5, 1e-6);
    return vec4(clamp((median - 0.5) * max(rn_distance_range / texels_across, 1.0) + 0.5, 0.0, 1.0));
}
#else
#define rn_tap(texel, area) rn_bilinear(texel)
#endif

// An atlas has no mipmaps, so a shrunken image is averaged over the pixel: a tap for every two texels.
vec4 rn_sample(vec2 texel, mat2 footprint) {
    if (rn_page >= 0) return rn_nearest(texel);
    ivec2 taps = ivec2(clamp(ceil(vec2(length(footprint[0]), length(footprint[1])) * 0.499), 1.0, 4.0));
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps.y; y++)
        for (int x = 0; x < taps.x; x++)
            sum += rn_tap(texel + footprint * ((vec2(x, y) + 0.5) / vec2(taps) - 0.5), footprint / float(taps.x));
    return sum / float(taps.x * taps.y);
}

vec4 rn_image() {
    return rn_sample(rn_texel, mat2(dFdx(rn_texel), dFdy(rn_texel)));
}
#else
vec4 rn_image() {
    return rn_nearest(rn_texel);
}
#endif
