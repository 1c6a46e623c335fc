// Vignette: the corners darken.

uniform vec3 color = vec3(0.0);  // color
uniform float strength = 0.7;    // range(0, 1) At the corners
uniform float inner = 0.45;      // range(0, 0.99) Where it starts, from the middle at 0 to the corners at 1

vec4 liquid(Liquid l) {
    float out_from_middle = length(to_uv(l.position) - 0.5) * sqrt(2.0);
    return mix(scene(l.position), vec4(color, 1.0), strength * l.tint.a * smoothstep(inner, 1.0, out_from_middle));
}
