// The masks' sum: grey up to 1, and orange where they overlap. Foam is blue.
float coverage(float field) {
    return float(field > 0.0);
}

vec4 liquid(Liquid l) {
    float sum = mask(l.position);
    return vec4(mix(mix(vec3(min(sum, 1.0)), vec3(1.0, 0.5, 0.1), clamp(sum - 1.0, 0.0, 1.0)), vec3(0.2, 0.4, 1.0), l.foam), 1.0);
}
