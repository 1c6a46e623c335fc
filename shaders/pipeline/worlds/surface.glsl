// What surface.vert and surface.frag share. The flags are those of sectors/surfaces.py.
const int CEILING = 0, UPPER = 1, LOWER = 2, FLOOR = 3, MASKED = 4, SPRITE = 5;
const int IS_SKY = 8, IS_MIRROR = 16, TRANSLUCENT = 32, REVERSED = 64, IS_SLOPED = 128;

uniform vec3 lens;  // the middle column, the horizon, the focal length

// The engine samples a pixel at its lower-left corner. The rest is the nudge of sectors/eye.py.
const vec2 TO_SAMPLE = vec2(-0.5 + 1.0 / 64.0, 0.5 - 1.0 / 64.0);

#define AT(data, index, width) texelFetch(data, ivec2((index) % (width), (index) / (width)), 0)
