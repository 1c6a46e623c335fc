// Water that reflects the street. It follows the ray from the eye as it bounces off a ripple, and looks up what that
// meets in flat pictures, so the town is not drawn twice. Lengths are in texels, and heights are above the water.
#include "noise.glsl"

uniform vec3 eye;
uniform vec2 street_size;
uniform vec4 banks;  // left, top, right, bottom
uniform vec2 bridge_middle;
uniform sampler2D houses;  // all of them, clockwise from the corner at (0, 0)
uniform sampler2D bridge;
uniform sampler2D sky;
uniform float ripple = 0.05;                  // range(0, 0.3)
uniform vec3 deep = vec3(0.03, 0.18, 0.32);   // color
uniform vec3 crest = vec3(0.25, 0.62, 0.72);  // color

const float TAU = 6.2831853;
const float QUAY_HEIGHT = 16.0;
const float BRIDGE_HALF_WIDTH = 32.0;

// The texel at `at`, from the bottom left. There is nothing outside the picture.
vec4 picture(sampler2D image, vec2 at) {
    ivec2 size = textureSize(image, 0);
    bool inside = at == clamp(at, vec2(0.0), vec2(size) - 0.01);
    return inside ? texelFetch(image, ivec2(at.x, float(size.y) - at.y), 0) : vec4(0.0);
}

// How far a ray goes before it leaves a box.
float to_edge(vec2 start, vec2 heading, vec4 box) {
    vec2 along = abs(mix(box.xy, box.zw, step(0.0, heading)) - start) / max(abs(heading), 1e-5);
    return min(along.x, along.y);
}

vec3 reflection(vec2 start, vec2 heading, float slope) {
    vec2 sky_size = vec2(textureSize(sky, 0));
    vec2 in_sky = vec2(fract(atan(heading.y, heading.x) / TAU) * sky_size.x, sky_size.y / 2.0 + slope * 128.0);
    vec3 color = picture(sky, in_sky).rgb;

    float far = to_edge(start, heading, vec4(0.0, 0.0, street_size));
    vec2 wall = start + heading * far;
    bool north_or_east = wall.x * street_size.y > wall.y * street_size.x;
    float around = north_or_east ? wall.x + wall.y : 2.0 * (street_size.x + street_size.y) - wall.x - wall.y;
    vec4 house = picture(houses, vec2(around, far * slope - QUAY_HEIGHT));
    color = mix(color, house.rgb, house.a);

    if (to_edge(start, heading, banks) * slope < QUAY_HEIGHT) color = deep * 0.7;

    far = (bridge_middle.x - sign(heading.x) * BRIDGE_HALF_WIDTH - start.x) / heading.x;
    float across = start.y + heading.y * far - bridge_middle.y + float(textureSize(bridge, 0).x) / 2.0;
    vec4 side = picture(bridge, vec2(across, far * slope));
    return mix(color, side.rgb, side.a);
}

vec4 liquid(Liquid l) {
    vec2 p = l.position;
    float swell = noise(p * vec2(0.13, 0.035) + l.time * vec2(0.9, 0.2)) - 0.5;
    float chop = sin(p.x * 0.42 + p.y * 0.04 - l.time * 2.5 + swell * 5.0) * 0.5;

    vec2 from_eye = p - eye.xy;
    vec2 heading = normalize(from_eye);
    float slope = eye.z / length(from_eye);
    heading = normalize(heading + vec2(-heading.y, heading.x) * chop * ripple * slope * 1.5);
    vec3 mirrored = reflection(p, heading, slope * (1.0 + swell * ripple * 1.5));

    float shine = mix(0.8, 0.42, min(slope * 1.3, 1.0));  // water reflects most at a glancing angle
    return vec4(mix(deep, mirrored, shine) + crest * 0.22 * step(0.72, swell + chop), 1.0);
}
