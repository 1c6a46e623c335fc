// Colour grading: exposure, contrast and saturation, then a lookup table.

// The table is a cube cut into squares, in a strip or a grid: red runs across each, green down, and blue by square.
uniform sampler2D table;         // cube()
uniform float amount = 1.0;      // range(0, 1) Of the whole change
uniform float exposure = 0.0;    // range(-3, 3) In doublings
uniform float contrast = 1.0;    // range(0, 2)
uniform float saturation = 1.0;  // range(0, 2)

vec3 entry(vec3 place, float side) {
    float across = float(textureSize(table, 0).x) / side, row = floor((place.b + 0.5) / across);
    return texelFetch(table, ivec2(place.rg + vec2(place.b - row * across, row) * side + 0.5), 0).rgb;
}

// Tetrahedral interpolation: four entries rather than eight, and greys stay grey.
vec3 looked_up(vec3 color, float side) {
    vec3 low = min(floor(color * (side - 1.0)), side - 2.0), rest = color * (side - 1.0) - low;
    vec3 beats_next = vec3(rest.r >= rest.g, rest.g >= rest.b, rest.b > rest.r), beats_last = 1.0 - beats_next.brg;
    vec3 first = min(beats_next, beats_last), second = max(beats_next, beats_last);
    float most = max(rest.r, max(rest.g, rest.b)), least = min(rest.r, min(rest.g, rest.b));
    float middle = rest.r + rest.g + rest.b - most - least;
    return entry(low, side) * (1.0 - most) + entry(low + first, side) * (most - middle)
         + entry(low + second, side) * (middle - least) + entry(low + 1.0, side) * least;
}

vec4 liquid(Liquid l) {
    vec4 behind = scene(l.position);
    float solid = max(max(behind.r, behind.g), max(behind.b, max(behind.a, 1e-6)));
    vec3 color = (behind.rgb / solid * exp2(exposure) * l.tint.rgb - 0.5) * contrast + 0.5;
    color = clamp(mix(vec3(dot(color, vec3(0.2126, 0.7152, 0.0722))), color, saturation), 0.0, 1.0);
    vec2 size = vec2(textureSize(table, 0));
    float side = floor(pow(size.x * size.y, 1.0 / 3.0) + 0.5);
    if (side > 1.0) color = looked_up(color, side);
    return vec4(mix(behind.rgb, color * solid, amount), behind.a);
}
