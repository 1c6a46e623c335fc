// As texelFetch, for a float texture that is unfiltered. On half floats llvmpipe does this twice as fast.
vec4 rn_float_texel(sampler2D rn_texture, ivec2 rn_place) {
    return textureLod(rn_texture, (vec2(rn_place) + 0.5) * (1.0 / vec2(textureSize(rn_texture, 0))), 0.0);
}
