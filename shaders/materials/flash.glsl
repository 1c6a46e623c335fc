// A hit flash: the sprite's shape, filled with one colour.

uniform vec3 color = vec3(1.0);  // color
uniform float amount = 1.0;      // range(0, 1) 0 is the plain sprite

vec4 material(Sprite s) {
    return mix(s.color, vec4(color, 1.0) * s.color.a, amount);
}
