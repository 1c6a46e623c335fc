// Reads a copy of the scene that is smaller by a power of two, its size rounded up.

vec4 rn_enlarged(sampler2D picture, vec2 p) {
    vec2 size = vec2(textureSize(picture, 0)), ratio = rn_size / size;
    float shrink = exp2(ceil(log2(max(ratio.x, ratio.y)) - 0.001));
    return textureLod(picture, rn_pixel_of(p) / (size * shrink), 0.0);
}
