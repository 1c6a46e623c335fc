// What surface.vert and surface.frag share. The flags are those of sectors/surfaces.py.
const int CEILING = 0, UPPER = 1, LOWER = 2, FLOOR = 3, MASKED = 4, SPRITE = 5;
const int IS_SKY = 8, IS_MIRROR = 16, TRANSLUCENT = 32, REVERSED = 64, IS_SLOPED = 128;
const int SKY_TILES_SHIFT = 8;  // above the flags: how many tiles lie side by side in a sky's picture, or 0

const float FARTHEST = 1048576.0;
const float SHADES = 32.0;

uniform vec3 lens;  // the middle column, the horizon, the focal length

// The engine samples a pixel at its lower-left corner. The rest is the nudge of sectors/eye.py.
const vec2 TO_SAMPLE = vec2(-0.5 + 1.0 / 64.0, 0.5 - 1.0 / 64.0);

#define AT(data, index, width) texelFetch(data, ivec2((index) % (width), (index) / (width)), 0)

// A sprite or a model may be a little behind a wall and still show, which keeps those on walls from flickering.
float grazing(float depth) {
    return depth * 0.999 - 2.0;
}

// Without fog, shade and distance both darken. With it, shade alone does, and distance brings the fog's colour.
// `faded` is how many shades the distance is worth.
#ifdef fogged
uniform vec4 fog;  // its colour, and how much it can hide

float darkness(float shade, float faded) {
    return shade;
}

vec4 in_fog(vec4 color, float shade, float faded) {
#ifdef before_pools
    return color;
#endif
    float thickness = clamp((min(shade, 0.0) + faded) / SHADES, 0.0, 1.0);  // what is brighter than plain shines through
    return vec4(mix(color.rgb, fog.rgb * color.a, thickness * fog.a), color.a);
}
#else
float darkness(float shade, float faded) {
    return shade + faded;
}

vec4 in_fog(vec4 color, float shade, float faded) {
    return color;
}
#endif

// What is left of true colour.
float brightness(float shade, float faded) {
    return 1.0 - clamp(darkness(shade, faded) - 0.5, 0.0, SHADES - 1.0) / SHADES;
}
