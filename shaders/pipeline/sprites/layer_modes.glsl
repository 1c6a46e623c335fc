// The separable blend modes of the W3C's Compositing and Blending, on straight colours: `b` is behind `s`.

uniform sampler2D rn_scene;

vec3 rn_screen(vec3 b, vec3 s) { return b + s - b * s; }
vec3 rn_darken(vec3 b, vec3 s) { return min(b, s); }
vec3 rn_lighten(vec3 b, vec3 s) { return max(b, s); }
vec3 rn_difference(vec3 b, vec3 s) { return abs(b - s); }
vec3 rn_exclusion(vec3 b, vec3 s) { return b + s - 2.0 * b * s; }
vec3 rn_hard_light(vec3 b, vec3 s) { return mix(2.0 * b * s, rn_screen(b, 2.0 * s - 1.0), step(0.5, s)); }
vec3 rn_overlay(vec3 b, vec3 s) { return rn_hard_light(s, b); }
vec3 rn_color_dodge(vec3 b, vec3 s) { return min(b / max(1.0 - s, 1e-6), 1.0); }
vec3 rn_color_burn(vec3 b, vec3 s) { return 1.0 - min((1.0 - b) / max(s, 1e-6), 1.0); }

vec3 rn_soft_light(vec3 b, vec3 s) {
    vec3 lifted = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
    return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lifted - b, step(0.5, s));
}

// The colour that gives the mode's result when it is blended in the ordinary way.
vec4 rn_in_mode(vec4 color) {
    vec4 behind = texelFetch(rn_scene, ivec2(gl_FragCoord.xy), 0);
    vec3 b = min(behind.rgb / max(behind.a, 1e-6), 1.0), s = min(color.rgb / max(color.a, 1e-6), 1.0);
    return vec4(mix(s, rn_mode(b, s), behind.a), 1.0) * color.a;
}
