// For batches that hold shapes. A shape's quad is a pixel larger than it, and shape_coverage.glsl cuts it out.
#include "shape_flags.glsl"

out vec2 rn_local;           // in a box, pixels from its middle
flat out vec4 rn_shape;      // a box's half size, radius and stroke; or a triangle's first two corners
flat out vec2 rn_apex;       // a triangle's third
flat out uint rn_shape_word;

void rn_emit_shape(rn_Space space, mat2 edges, uint word) {
    mat2 to_screen = mat2(space.to_screen);
    vec2 first = space.shift + to_screen * rn_box.xy + rn_nudge;
    vec2 side = rn_corner() * 2.0 - 1.0;
    rn_local = rn_apex = vec2(0.0);
    rn_shape = vec4(0.0);
    rn_shape_word = word;
    if ((word & rn_BOX) != 0u) {
        vec2 half_size = vec2(length(edges[0]), length(edges[1])) * 0.5;
        vec2 radius_and_stroke = rn_halves(rn_words.y) / 16.0 * length(to_screen[0]);
        if ((rn_words.y & 0xFFFFu) == 0xFFFFu) radius_and_stroke.x = 1e30;
        rn_shape = vec4(half_size, min(radius_and_stroke.x, min(half_size.x, half_size.y)), radius_and_stroke.y);
        rn_local = side * (half_size + 1.0);
        gl_Position = rn_clip(first + edges * (0.5 + 0.5 * rn_local / max(half_size, 1e-9)));
    } else if ((word & rn_TRIANGLE) != 0u) {
        // The first edge is the longest, so the rectangle on it holds the triangle.
        vec2 second = space.shift + to_screen * rn_box.zw + rn_nudge;
        rn_apex = space.shift + to_screen * uintBitsToFloat(rn_words.xy) + rn_nudge;
        rn_shape = vec4(first, second);
        vec2 along = normalize(second - first), across = vec2(-along.y, along.x);
        float rise = side.y < 0.0 ? -1.0 : dot(rn_apex - first, across) + 1.0;
        gl_Position = rn_clip((side.x < 0.0 ? first : second) + along * side.x + across * rise);
    } else {
        return;
    }
    rn_texel = vec2(0.5);  // of the white image
    rn_rect_of = vec4(0.0);
    rn_page_of = 0.0;
}
