// An electric arc: a hot zigzag and a fainter twin, in a soft glow. Its alpha is 0, so it adds.

in vec2 point;
flat in vec4 shape;  // length, jag, width, glow
flat in vec4 tint;
flat in uint strike;
flat in float pixel;

out vec4 color;

// From -1 to 1. Integer arithmetic, so that every driver draws the same arc.
float random(uint key, float index) {
    uint h = key + uint(int(index)) * 0xC2B2AE3Du;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    h = (h ^ h >> 13) * 0x297A2D39u;
    return float(h >> 8) / 8388608.0 - 1.0;
}

// The arc's broad course, at `node` of `count`. It is pinned at both ends.
float course(uint key, float node, float count) {
    float at = node / 4.0;
    float wander = mix(random(key, floor(at)), random(key, floor(at) + 1.0), fract(at));
    return wander * clamp(min(node, count - node) / 3.0, 0.0, 1.0) * shape.y * 0.62;
}

vec2 joint(uint key, float node, float count) {
    node = clamp(node, 0.0, count);
    float loose = node > 0.0 && node < count ? 1.0 : 0.0;
    vec2 kink = loose * vec2(random(key ^ 0x51EDu, node) * 0.3, random(key ^ 0xA3B1u, node) * 0.38);
    return vec2((node + kink.x) / count * shape.x, course(key, node, count) + kink.y * shape.y);
}

float to_segment(vec2 a, vec2 b) {
    vec2 along = b - a;
    return length(point - a - along * clamp(dot(point - a, along) / max(dot(along, along), 1e-9), 0.0, 1.0));
}

float to_zigzag(uint key, float node, float count) {
    vec2 b = joint(key, node, count), c = joint(key, node + 1.0, count);
    float sides = min(to_segment(joint(key, node - 1.0, count), b), to_segment(c, joint(key, node + 2.0, count)));
    return min(to_segment(b, c), sides);
}

// A line thinner than a pixel fades instead of breaking up.
float stroke(float away, float width) {
    return clamp((max(width, pixel) * 0.5 - away) / pixel + 0.5, 0.0, 1.0) * min(width / pixel, 1.0);
}

float fade(float away, float radius) {
    float near = max(1.0 - away / max(radius, 1e-6), 0.0);
    return near * near;
}

void main() {
    float width = shape.z, glow = shape.w;
    float count = max(floor(shape.x / max(shape.y * 0.7, width * 3.0 + 1.0) + 0.001), 2.0);
    float along = clamp(point.x / max(shape.x, 1e-6), 0.0, 1.0) * count;
    float node = min(floor(along), count - 1.0);

    float to_main = to_zigzag(strike, node, count);
    float to_twin = to_zigzag(strike ^ 0x7F4A7C15u, node, count);
    // The zigzag's distance is true only nearby, so the wide glow follows the broad course.
    float to_course = distance(point, vec2(along / count * shape.x, course(strike, along, count)));

    float power = 0.85 + 0.15 * random(strike, -7.0);
    float halo = 0.5 * fade(to_main, min(glow * 0.5, shape.x / count * 0.7)) + 0.4 * fade(to_course, glow + shape.y * 0.38 * sign(glow));
    vec3 light = tint.rgb * (halo + 0.55 * stroke(to_twin, width * 0.6))
               + mix(tint.rgb, vec3(tint.a), 0.75) * stroke(to_main, width);
    color = vec4(light * power, 0.0);
}
