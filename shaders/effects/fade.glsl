// A fade to one colour.

uniform float amount = 0.5;                     // range(0, 1)
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);  // color

vec4 liquid(Liquid l) {
    return mix(scene(l.position), color, clamp(amount, 0.0, 1.0) * l.tint.a);
}
