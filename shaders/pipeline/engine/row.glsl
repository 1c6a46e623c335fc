// One row of the stream, as drawlist/rows.py lays it out.
#include "corner.glsl"
#include "words.glsl"

layout(location = 0) in vec4 rn_box;     // position, size
layout(location = 1) in uvec4 rn_words;  // angle, extra, tint, word
