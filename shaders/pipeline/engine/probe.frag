// Shows what a probe drew: a count of fragments as heat, or the sum of masks as grey.

uniform sampler2D rn_scene;

out vec4 color;

void main() {
    float amount = texelFetch(rn_scene, ivec2(gl_FragCoord.xy), 0).r;
#ifdef heat
    const vec3 ramp[6] = vec3[](vec3(0.0), vec3(0.1, 0.2, 0.7), vec3(0.1, 0.7, 0.4), vec3(0.95, 0.85, 0.1),
                                vec3(0.9, 0.15, 0.1), vec3(1.0));  // 0, 1, 2, 4, 8 and 16 layers
    float layers = floor(amount * 255.0 + 0.5);
    float step = layers < 1.0 ? 0.0 : min(1.0 + log2(layers), 5.0);
    color = vec4(mix(ramp[int(step)], ramp[min(int(step) + 1, 5)], fract(step)), 1.0);
#else
    color = vec4(vec3(amount), 1.0);
#endif
}
