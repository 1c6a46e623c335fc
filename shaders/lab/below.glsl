// `l.below`, with a line every 10 units. Liquid with no surface is magenta.
vec4 liquid(Liquid l) {
    vec3 ramp = mix(vec3(1.0, 0.95, 0.5), vec3(0.05, 0.15, 0.5), min(l.below / 100.0, 1.0));
    return vec4(l.below == 0.0 ? vec3(0.9, 0.2, 0.8) : mod(l.below, 10.0) < l.pixel ? ramp * 0.5 : ramp, 1.0);
}
