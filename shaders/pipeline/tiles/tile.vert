// One cell of a tilemap's mesh. Its row holds the tile's box within the cell, and its UVs.
#include "quad.glsl"

layout(location = 2) in vec2 cell;  // the bottom-left corner of the cell's box, from the mesh's origin

uniform vec2 scroll;  // where that origin is on screen
uniform float scale;
uniform vec4 crop;  // left, top, right and bottom, from that origin
uniform uvec2 style;  // the call's tint and word
uniform uint texture_in_use;
uniform bool rows_follow_slots;  // or else a row holds its own cell's corner, added to its box

void main() {
    uint word = rn_words.w;
    mat2 to_screen = mat2(rn_space_of(style.y).to_screen) * scale;
    vec2 corner = rn_corner();
    vec2 size = rn_words.z >> 16 == texture_in_use ? rn_box.zw : vec2(0.0);
#ifdef hexagonal
    // Two of the flags mean 60 and 120 degrees here, about the tile's centre.
    mat2 turn = rn_rotation(float((word >> 29 & 1u) * 60u + (word >> 28 & 1u) * 120u));
    word &= ~rn_FLIP_DIAGONAL;
#else
    mat2 turn = mat2(1.0);
    if ((word & rn_FLIP_DIAGONAL) != 0u) size = size.yx;
#endif
    // The sum is exact, so neighbours share their corners to the last bit and no seam can open.
    vec2 local = (rows_follow_slots ? cell : vec2(0.0)) + rn_box.xy + vec2(0.5, -0.5) * size + turn * ((corner - 0.5) * size);
#ifndef hexagonal
    // A corner outside the crop moves to its edge, and takes the texel that lies there.
    vec2 cropped = clamp(local, crop.xy, crop.zw);
    corner += (cropped - local) / max(size, 1e-6);
    local = cropped;
#endif
    mat2 edges = to_screen * mat2(turn[0] * size.x, turn[1] * size.y);
    rn_emit(scroll + to_screen * local, corner, edges, rn_words, word);

    rn_tint = rn_premultiply(style.x) * (1.0 - float(word & 0xFFu) / 255.0);  // a tile may be faded on its own
    rn_tint.a *= rn_covering(style.y);
}
