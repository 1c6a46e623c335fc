// One row of the stream, as drawlist/rows.py lays it out.
#include "corner.glsl"
#include "words.glsl"

#ifdef rn_from_columns
// In a vast frame it is looked up by its number. A field that all rows share has one texel.
layout(location = 0) in uint rn_row_number;

uniform usampler2D rn_position_column, rn_size_column;
uniform usampler2D rn_angle_column, rn_extra_column, rn_tint_column, rn_word_column;

uvec2 rn_field_in(usampler2D column) {
    ivec2 texel = ivec2(rn_row_number & 4095u, rn_row_number >> 12);
    return texelFetch(column, min(texel, textureSize(column, 0) - 1), 0).xy;
}

#define rn_box uintBitsToFloat(uvec4(rn_field_in(rn_position_column), rn_field_in(rn_size_column)))
#define rn_words uvec4(rn_field_in(rn_angle_column).x, rn_field_in(rn_extra_column).x, rn_field_in(rn_tint_column).x, rn_field_in(rn_word_column).x)
#else
layout(location = 0) in vec4 rn_box;     // position, size
layout(location = 1) in uvec4 rn_words;  // angle, extra, tint, word
#endif
