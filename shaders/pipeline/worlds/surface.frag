// `indexed`: palette indices through the engine's tables. Otherwise true colour, `filtered` or not.
// `as_colors`: the indices are written as their colours, so that fog and models can join them.
// `before_pools` and `after_pools`: the two halves of a view that has liquid floors too; see features/worlds/render.py.
// `holes`: sprites and masked walls. Alpha is 1, less a level for each number of a floor's pool.
#include "surface.glsl"

uniform usampler2D spans;
uniform sampler2D art;
uniform sampler2D tables;  // a row of colours, 256 of blends, then the shades
uniform sampler2D behind;  // a copy of what a translucent piece is drawn over
uniform sampler2D indices_of_colors;
uniform sampler2D with_pools;  // a copy of the scene, once liquids have run on this view
uniform ivec2 corner;  // of the view in that
uniform int width;
uniform int sky_bits;
uniform float bearing;
uniform float handedness;

flat in vec3 to_nearness;
flat in vec3 to_u;
flat in vec3 to_v;
flat in vec4 look;
flat in ivec4 piece;
flat in ivec2 tile;
flat in vec2 columns;

out vec4 color;

const float FOG_HEIGHT = 1024.0;  // above the eye, as far as a sky is concerned
const float JUST_BEYOND = 1.00002;  // more than rounding, so that a sprite exactly in a portal counts as beyond it

ivec2 wrap(vec2 texel, ivec2 size) {
    return clamp(ivec2(texel - floor(texel / vec2(size)) * vec2(size)), ivec2(0), size - 1);
}

int byte(vec4 texel) {
    return int(texel.r * 255.0 + 0.5);
}

vec3 color_of(int index) {
    return texelFetch(tables, ivec2(index, 0), 0).rgb;
}

// Or -1, where a model or a liquid has left a colour that the palette lacks.
int index_behind() {
    vec4 under = texelFetch(behind, ivec2(gl_FragCoord.xy), 0);
#ifdef as_colors
    ivec3 levels = ivec3(under.rgb * 255.0 + 0.5) >> 2;
    int index = byte(AT(indices_of_colors, levels.r << 12 | levels.g << 6 | levels.b, 512));
    return distance(color_of(index), under.rgb) < 0.002 ? index : -1;
#else
    return byte(under);
#endif
}

vec4 texel_of(int start, ivec2 size, vec2 texel, bool repeats) {
    ivec2 at = repeats ? wrap(texel, size) : clamp(ivec2(floor(texel)), ivec2(0), size - 1);
    return AT(art, start + at.x * size.y + at.y, 4096);
}

vec4 true_color(vec2 texel, float footprint, bool repeats) {
    int start = piece.w;
    ivec2 size = max(tile, 1);
    for (float left = footprint; left > 1.5 && size != ivec2(1); left *= 0.5) {
        start += size.x * size.y;
        size = max(size / 2, 1);
    }
    texel *= vec2(size) / vec2(max(tile, 1));
#ifdef filtered
    vec2 t = fract(texel - 0.5);
    return mix(mix(texel_of(start, size, texel - 0.5, repeats), texel_of(start, size, texel + vec2(0.5, -0.5), repeats), t.x),
               mix(texel_of(start, size, texel + vec2(-0.5, 0.5), repeats), texel_of(start, size, texel + 0.5, repeats), t.x), t.y);
#else
    return texel_of(start, size, texel, repeats);
#endif
}

void main() {
    int flags = piece.x, part = flags & 7, row = int(gl_FragCoord.y);
    bool sky = (flags & IS_SKY) != 0;
    vec3 ray = vec3((gl_FragCoord.xy + TO_SAMPLE - lens.xy) / lens.z, 1.0);
    float depth = 1.0 / max(dot(to_nearness, ray), 1.0 / FARTHEST);
    vec2 texel = vec2(dot(to_u, ray), dot(to_v, ray)) * depth;
    float footprint = sqrt(length(dFdx(texel)) * length(dFdy(texel)));

    uvec4 span = AT(spans, piece.y * width + int(gl_FragCoord.x), 1024);
    ivec3 low = ivec3(span.xyz & 0xFFFFu), high = ivec3(span.xyz >> 16);
    ivec2 rows = part == CEILING ? ivec2(low.x, high.x) : part == UPPER ? ivec2(high.x, low.y)
               : part == MASKED ? ivec2(low.y, high.y) : part == LOWER ? ivec2(high.y, low.z) : ivec2(low.z, high.z);
    bool shown = part == SPRITE ? all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, vec2(tile)))
                                : row >= rows.x && row < rows.y;
    if (!shown || gl_FragCoord.x < columns.x || gl_FragCoord.x > columns.y) discard;
#ifdef holes
    bool is_upright = to_nearness.y == 0.0;
    gl_FragDepth = grazing(is_upright ? depth * JUST_BEYOND : depth) / FARTHEST;
#else
    // Where a ceiling or a floor ends at a portal with no wall on it, nothing can hang there, so nothing may graze it.
    float ending = uintBitsToFloat(span.w);
    bool has_bare_edge = ending < 0.0 && !sky && (part == CEILING ? high.x == low.y : part == FLOOR && high.y == low.z);
    gl_FragDepth = (has_bare_edge ? grazing(-ending) : abs(ending)) / FARTHEST;
    if (sky) {
        float turn = atan(ray.x + 1.0 / 320.0), bits = floor(log2(float(max(tile.x, 1))) + 1e-4) + float(sky_bits);
        float angle = bearing + handedness * turn * (1024.0 / 3.14159265);
#ifdef indexed
        angle = floor(angle);
#endif
        texel = vec2(mod(angle, 2048.0) * exp2(bits - 11.0), float(tile.y / 2) + ray.y * 128.0 * cos(turn)) + look.zw;
#ifdef whole_skies
        if (flags >> SKY_TILES_SHIFT != 0) {  // as in the engine, panning stays within each tile
            float one = float(tile.x / (flags >> SKY_TILES_SHIFT)), along = mod(angle, 2048.0) / 2048.0 * float(tile.x);
            texel.x = along - mod(along, one) + mod(along + look.z, one);
        }
#endif
        depth = 2047.9 * cos(turn);
        footprint = 1.0;
    }
#endif
    float alpha = 1.0 - float(piece.z) / 255.0;
    float faded = depth * look.y;
    float opacity = (flags & TRANSLUCENT) == 0 ? 1.0 : (flags & REVERSED) != 0 ? 1.0 / 3.0 : 2.0 / 3.0;

#if defined(after_pools) && !defined(holes)
    color = texelFetch(with_pools, ivec2(gl_FragCoord.xy) + corner, 0);
#elif defined(indexed)
    // Floors wrap at the power of two below their size. Walls wrap at the one above, and so read on into the next column.
    vec2 bits = log2(vec2(max(tile, 1)));
    bool flat_part = (part == CEILING || part == FLOOR) && !sky;
    ivec2 period = flat_part ? ivec2(1) << ivec2(bits + 1e-4) : ivec2(max(tile.x, 1), 1 << int(ceil(bits.y - 1e-4)));
    ivec2 at = wrap(texel, period);
    int index = tile.x == 0 ? 0 : byte(AT(art, piece.w + at.x * (flat_part ? period.y : tile.y) + at.y, 4096));
#ifdef holes
    if (index == 255) discard;
#endif
    int shade = clamp(int(darkness(look.x, floor(faded))), 0, textureSize(tables, 0).y - 258);
    index = byte(texelFetch(tables, ivec2(index, 257 + shade), 0));
#if defined(holes) && !defined(fogged) && !defined(before_pools)
    int under = index_behind();
    if ((flags & TRANSLUCENT) != 0 && under >= 0) {
        ivec2 pair = (flags & REVERSED) != 0 ? ivec2(under, index) : ivec2(index, under);
        index = byte(texelFetch(tables, pair + ivec2(0, 1), 0));
        opacity = 1.0;
    }
#endif
#ifdef as_colors
    color = vec4(color_of(index), 1.0);
#else
    color = vec4(float(index) / 255.0, 0.0, 0.0, 1.0);
#endif
#else
    color = tile.x == 0 ? vec4(0.0) : true_color(texel, footprint, part != SPRITE);
    color.rgb *= brightness(look.x, faded);
#endif

#ifdef holes
    if (color.a == 0.0) discard;
    color = in_fog(color * opacity, look.x, faded);
#ifdef before_pools
    if (color.a < 0.998) discard;
#endif
#else
    // A sky is seen through a layer of fog, so it is clearest overhead and lost at the horizon.
    color = in_fog(vec4(color.rgb, 1.0), look.x, sky ? FOG_HEIGHT / max(abs(ray.y), 1e-4) * length(ray) * look.y : faded);
    color.a = alpha;
#endif
    if ((flags & IS_MIRROR) != 0) color = vec4(0.0);  // its reflection is there already, and only its depth is wanted
}
