// Read the quad's image. No lookup leaves its rectangle, so neighbours in the atlas never bleed in.
// `rn_filtered` is defined for batches that hold a smooth image; the rest keep the cheap path.

uniform sampler2DArray rn_atlas;

in vec2 rn_texel;
flat in ivec4 rn_rect;
flat in int rn_page;
flat in vec4 rn_tint;

vec4 rn_nearest(vec2 texel) {
    return texelFetch(rn_atlas, ivec3(rn_rect.xy + clamp(ivec2(texel), ivec2(0), rn_rect.zw), rn_page), 0);
}

#ifdef rn_filtered
vec4 rn_bilinear(vec2 texel) {
    vec2 inside = vec2(rn_rect.xy) + clamp(texel, vec2(0.5), vec2(rn_rect.zw) + 0.5);
    return textureLod(rn_atlas, vec3(inside / vec2(textureSize(rn_atlas, 0).xy), ~rn_page), 0.0);
}

// An atlas has no mipmaps, so a shrunken image is averaged over the pixel: a tap for every two texels.
vec4 rn_sample(vec2 texel, mat2 footprint) {
    if (rn_page >= 0) return rn_nearest(texel);
    ivec2 taps = ivec2(clamp(ceil(vec2(length(footprint[0]), length(footprint[1])) * 0.499), 1.0, 4.0));
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps.y; y++)
        for (int x = 0; x < taps.x; x++)
            sum += rn_bilinear(texel + footprint * ((vec2(x, y) + 0.5) / vec2(taps) - 0.5));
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
