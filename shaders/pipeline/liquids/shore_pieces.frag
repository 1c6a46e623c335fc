// Fits a straight piece to the places in one block where the field comes to a half.
#include "view.glsl"
#include "shore_pieces.glsl"

uniform sampler2D rn_field;
uniform float rn_field_offset;
uniform float rn_field_margin;

out vec4 piece;

float amount_at(vec2 pixel) {
    vec2 held = clamp(pixel, vec2(-rn_field_margin), rn_size + rn_field_margin - 0.5);
    return min(texelFetch(rn_field, ivec2(held + rn_field_offset), 0).x, 1.0);
}

float count = 0.0;
vec2 sum = vec2(0.0);
vec3 squares = vec3(0.0);  // xx, xy, yy

void note_crossing(vec2 place, vec2 direction, float here, float there) {
    float crosses = float((here < 0.5) != (there < 0.5));
    vec2 crossing = place + direction * clamp((0.5 - here) / (crosses > 0.0 ? there - here : 1.0), 0.0, 1.0);
    count += crosses;
    sum += crosses * crossing;
    squares += crosses * crossing.xxy * crossing.xyy;
}

void main() {
    vec2 corner = rn_shore_corner + floor(gl_FragCoord.xy) * rn_SHORE_BLOCK;
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++) {
            vec2 place = vec2(x, y) + 0.5;
            float here = amount_at(corner + place);
            note_crossing(place, vec2(1.0, 0.0), here, amount_at(corner + place + vec2(1.0, 0.0)));
            note_crossing(place, vec2(0.0, 1.0), here, amount_at(corner + place + vec2(0.0, 1.0)));
        }

    // The piece lies along the way in which the crossings are most spread.
    vec2 middle = sum / max(count, 1.0);
    vec3 spread = squares / max(count, 1.0) - middle.xxy * middle.xyy;
    float most = (spread.x + spread.z) / 2.0 + length(vec2((spread.x - spread.z) / 2.0, spread.y));
    vec2 along = spread.x > spread.z ? vec2(most - spread.z, spread.y) : vec2(spread.y, most - spread.x);
    vec2 to_end = along / max(length(along), 1e-6) * sqrt(3.0 * max(most, 0.0) + 0.25);
    piece = count > 0.0 ? vec4(corner + middle, to_end) : rn_NO_PIECE;
}
