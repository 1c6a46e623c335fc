// One pass of jump flooding: a block takes the nearest of its own piece and those `jump` blocks away.
#include "shore_pieces.glsl"

uniform int jump;

out vec4 nearest;

void main() {
    vec2 middle = rn_shore_corner + gl_FragCoord.xy * rn_SHORE_BLOCK;
    float least = 1e30;
    nearest = rn_NO_PIECE;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            vec4 piece = rn_piece_of(ivec2(gl_FragCoord.xy) + ivec2(x, y) * jump);
            float squared = dot(piece.xy - middle, piece.xy - middle);
            nearest = squared < least ? piece : nearest;
            least = min(least, squared);
        }
}
