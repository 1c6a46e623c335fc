// The vertex work that sprites, masks and tiles share: put a corner on screen, and find its texel.
#include "row.glsl"

uniform usampler2D rn_images;

out vec2 rn_texel;        // from the image's top-left corner
flat out ivec4 rn_rect;   // the image's first texel in the atlas, and its last counted from there
flat out int rn_page;     // inverted for smooth images
flat out vec4 rn_tint;
#ifdef rn_normals
flat out int rn_normal_rows;  // how far below the image its normal map lies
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

uvec4 rn_place_of(uint word) {
    int number = int(word & rn_ID_MASK);
    return texelFetch(rn_images, ivec2(number & 1023, number >> 10), 0);
}

// `pixel` is where `corner` (0 to 1) lands, and `edges` are the quad's two sides on screen.
// Returns the pixel that the vertex ends up on.
vec2 rn_emit(vec2 pixel, vec2 corner, mat2 edges, uvec4 place, uint word) {
    pixel += rn_nudge;
    float area = determinant(edges);
    if (edges[0].x * edges[0].y == 0.0 && edges[1].x * edges[1].y == 0.0 && area != 0.0) {
        // An upright quad is widened or narrowed to whole pixels, while its picture stays put.
        // Drivers then cover the same pixels, however few sub-pixel bits they have.
        vec2 moved = floor(pixel + 0.5) - pixel;
        corner += vec2(edges[1].y * moved.x - edges[1].x * moved.y, edges[0].x * moved.y - edges[0].y * moved.x) / area;
        pixel = floor(pixel + 0.5);
    }
    if ((word & rn_FLIP_X) != 0u) corner.x = 1.0 - corner.x;
    if ((word & rn_FLIP_Y) != 0u) corner.y = 1.0 - corner.y;
    if ((word & rn_FLIP_DIAGONAL) != 0u) corner = corner.yx;

    vec2 size = rn_halves(place.y);
    int page = int(place.z & 0xFFFFu);
    rn_texel = corner * size;
    rn_rect = ivec4(rn_halves(place.x), size - 1.0);
    rn_page = (word & rn_SMOOTH) != 0u ? ~page : page;
#ifdef rn_normals
    rn_normal_rows = int(place.w >> 8 & 0xFFFu);
#endif
    gl_Position = rn_clip(pixel);
    return pixel;
}

// With premultiplied colours, adding is ordinary blending with an alpha of zero.
float rn_covering(uint word) {
    return (word & rn_ADD) != 0u ? 0.0 : 1.0;
}
