// The vertex work that sprites, masks and tiles share: put a corner on screen, and find its texel.
#include "row.glsl"
#include "image.glsl"

#ifdef rn_normals
rn_constant out vec4 rn_axes;  // the image's own, on screen
#endif

// Exact at right angles, which a driver's sin and cos need not be.
mat2 rn_rotation(float degrees) {
    float quarters = floor(degrees / 90.0 + 0.5);
    float rest = radians(degrees - quarters * 90.0);
    vec2 x = rest == 0.0 ? vec2(1.0, 0.0) : vec2(cos(rest), sin(rest));
    int turns = int(quarters);
    if ((turns & 1) != 0) x = vec2(-x.y, x.x);
    if ((turns & 2) != 0) x = -x;
    return mat2(x, -x.y, x.x);
}

// `pixel` is where `corner` (0 to 1) lands, and `edges` are the quad's two sides on screen.
// Returns the pixel that the vertex ends up on.
vec2 rn_emit(vec2 pixel, vec2 corner, mat2 edges, uvec4 place, uint word) {
    pixel += rn_nudge;
#ifdef rn_linear_path
    // Its texels are squares of whole pixels, so moving the picture with the quad changes none of them.
    pixel = floor(pixel + 0.5);
#else
    float area = determinant(edges);
    if (edges[0].x * edges[0].y == 0.0 && edges[1].x * edges[1].y == 0.0 && area != 0.0) {
        // An upright quad is widened or narrowed to whole pixels, while its picture stays put.
        // Drivers then cover the same pixels, however few sub-pixel bits they have.
        vec2 moved = floor(pixel + 0.5) - pixel;
        corner += vec2(edges[1].y * moved.x - edges[1].x * moved.y, edges[0].x * moved.y - edges[0].y * moved.x) / area;
        pixel = floor(pixel + 0.5);
    }
#endif
    if ((word & rn_FLIP_X) != 0u) corner.x = 1.0 - corner.x;
    if ((word & rn_FLIP_Y) != 0u) corner.y = 1.0 - corner.y;
    if ((word & rn_FLIP_DIAGONAL) != 0u) corner = corner.yx;
#ifdef rn_normals
    vec2 signs = 1.0 - 2.0 * vec2((word & rn_FLIP_X) != 0u, (word & rn_FLIP_Y) != 0u);
    vec4 axes = vec4(edges[0] * signs.x / max(length(edges[0]), 1e-20), edges[1] * signs.y / max(length(edges[1]), 1e-20));
    rn_axes = (word & rn_FLIP_DIAGONAL) != 0u ? axes.zwxy : axes;
#endif

    rn_show_image(corner, place, word);
    gl_Position = rn_clip(pixel);
    return pixel;
}
