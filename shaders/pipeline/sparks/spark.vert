// One quad around the whole arc, in the arc's own axes: x from start to end, y across.
#include "row.glsl"

out vec2 point;
flat out vec4 shape;   // length, jag, width, glow
flat out vec4 tint;
flat out uint strike;  // names this moment's zigzag
flat out float pixel;

const float STRIKES_PER_SECOND = 15.0;

void main() {
    rn_Space space = rn_space_of(rn_words.w);
    float span = length(rn_box.zw);
    vec2 along = span > 0.0 ? rn_box.zw / span : vec2(1.0, 0.0);
    shape = vec4(span, min(uintBitsToFloat(rn_words.x), span * 0.25), rn_halves(rn_words.y) / 64.0);
    tint = rn_premultiply(rn_words.z);
    pixel = length(space.to_world.xy);

    uint seed = rn_words.w & rn_ID_MASK;
    float phase = float(seed * 40503u & 0xFFu) / 256.0 + 0.001;  // arcs do not all jump together
    strike = seed * 0x9E3779B1u + uint(int(floor(rn_time * STRIKES_PER_SECOND + phase))) * 0x85EBCA77u;

    float margin = shape.z + shape.w + pixel;
    point = mix(-vec2(margin, margin + shape.y), vec2(span + margin, margin + shape.y), rn_corner());
    vec2 world = rn_box.xy + mat2(along, -along.y, along.x) * point;
    gl_Position = rn_clip(space.shift + mat2(space.to_screen) * world);
}
