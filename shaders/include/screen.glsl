// For effects that belong to the screen rather than the world.

// In pixels.
vec2 screen_size() {
    return rn_size;
}

// The inverse of to_uv().
vec2 from_uv(vec2 uv) {
    return rn_here + (uv * rn_size - gl_FragCoord.xy) * rn_to_screen / dot(rn_to_screen[0], rn_to_screen[0]);
}
