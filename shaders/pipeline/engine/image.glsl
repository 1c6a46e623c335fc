// The vertex shader's half of sample.glsl: find an image in the atlas, and hand it on.
#include "constant.glsl"
#include "words.glsl"

uniform usampler2D rn_images;

out vec2 rn_texel;                  // from the image's top-left corner
rn_constant out vec4 rn_rect_of;    // the image's first texel in the atlas, and its last counted from there
rn_constant out float rn_page_of;   // inverted for smooth images
#ifdef rn_varying_tint
out vec4 rn_tint;
#else
rn_constant out vec4 rn_tint;
#endif
#ifdef rn_normals
rn_constant out float rn_normal_rows;  // how far below the image its normal map lies
#endif

#ifdef rn_linear_path
uniform vec2 rn_page_size;
out vec2 rn_uv;
#endif

uvec4 rn_place_of(uint word) {
    int number = int(word & rn_ID_MASK);
    return texelFetch(rn_images, ivec2(number & 1023, number >> 10), 0);
}

// `uv` is the fraction of the image that this vertex shows.
void rn_show_image(vec2 uv, uvec4 place, uint word) {
    vec2 size = rn_halves(place.y);
    int page = int(place.z & 0xFFFFu);
    rn_texel = uv * size;
    rn_rect_of = vec4(rn_halves(place.x), size - 1.0);
    rn_page_of = (word & rn_SMOOTH) != 0u ? ~page : page;
#ifdef rn_linear_path
    rn_uv = (rn_halves(place.x) + rn_texel) / rn_page_size;
#endif
#ifdef rn_normals
    rn_normal_rows = float(place.w >> 8 & 0xFFFu);
#endif
}
