// Noise from integer hashes, so that every driver gives the same values. All of it runs from 0 to 1.

uint rn_hash_bits(vec2 cell) {
    uvec2 q = uvec2(ivec2(floor(cell)));
    uint h = q.x * 0x9E3779B1u + q.y * 0x85EBCA77u + 0x27D4EB2Fu;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    return h ^ h >> 13;
}

// One random number, or two, for each unit square.
float hash(vec2 cell) {
    return float(int(rn_hash_bits(cell) >> 8)) / 16777216.0;
}

vec2 hash2(vec2 cell) {
    uint h = rn_hash_bits(cell);
    return vec2(int(h & 0xFFFFu), int(h >> 16)) / 65536.0;
}

// Smooth value noise, with about one bump per unit.
float noise(vec2 p) {
    vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), t.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), t.x), t.y);
}

float noise(float x) {
    float cell = floor(x);
    return mix(hash(vec2(cell, 0.0)), hash(vec2(cell + 1.0, 0.0)), smoothstep(0.0, 1.0, x - cell));
}

// Three octaves of it.
float fbm(vec2 p) {
    return (noise(p) * 4.0 + noise(p * 2.03 + 17.0) * 2.0 + noise(p * 4.01 + 43.0)) / 7.0;
}

// Cells around points that circle inside their unit squares as `phase` grows.
// Gives the distance to the nearest point, the distance to the next, and a random number for the nearest.
vec3 cells(vec2 p, float phase) {
    vec2 home = floor(p), sway = vec2(sin(phase), cos(phase)) * 0.35;
    vec3 best = vec3(9.0, 9.0, 0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            vec2 random = hash2(home + vec2(x, y)) - 0.5;
            vec2 away = home + vec2(x, y) + 0.5 + random * 0.7 + mat2(sway.yx, -sway.x, sway.y) * random.yx - p;
            float squared = dot(away, away);
            best = squared < best.x ? vec3(squared, best.x, random.x + 0.5) : vec3(best.x, min(best.y, squared), best.z);
        }
    return vec3(sqrt(best.xy), best.z);
}
