// A piece of a liquid's edge is its middle on the screen, and the step from there to one of its ends.
// features/liquids/shore.py explains how they are found.

uniform sampler2D rn_shore;
uniform vec2 rn_shore_corner;  // of the first block, on the screen
uniform ivec2 rn_shore_blocks;

const float rn_SHORE_BLOCK = 4.0;
const vec4 rn_NO_PIECE = vec4(1e6, 1e6, 0.0, 0.0);

vec4 rn_piece_of(ivec2 block) {
    return texelFetch(rn_shore, clamp(block, ivec2(0), rn_shore_blocks - 1), 0);
}

float rn_distance_to(vec4 piece, vec2 pixel) {
    vec2 away = pixel - piece.xy;
    return length(away - piece.zw * clamp(dot(away, piece.zw) / max(dot(piece.zw, piece.zw), 1e-6), -1.0, 1.0));
}

// In pixels.
float rn_distance_to_edge(vec2 pixel) {
    ivec2 first = ivec2(floor((pixel - rn_shore_corner) / rn_SHORE_BLOCK - 0.5));
    return min(min(rn_distance_to(rn_piece_of(first), pixel), rn_distance_to(rn_piece_of(first + ivec2(1, 0)), pixel)),
               min(rn_distance_to(rn_piece_of(first + ivec2(0, 1)), pixel), rn_distance_to(rn_piece_of(first + 1), pixel)));
}
