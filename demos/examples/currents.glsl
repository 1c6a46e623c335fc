// A fluid that can be squeezed a little, so that one pass a step is enough.
// A cell holds its velocity in units a second, and its pressure.
uniform float drag = 0.8;       // range(0, 3) The share of its speed that is lost in a second
uniform float stiffness = 0.3;  // range(0, 0.45)

vec4 next(Cell c) {
    vec2 from = c.position - state(c.position).xy / 60.0;
    vec4 here = state_smooth(from);
    vec4 left = state_smooth(from - vec2(c.size, 0.0)), right = state_smooth(from + vec2(c.size, 0.0));
    vec4 up = state_smooth(from - vec2(0.0, c.size)), down = state_smooth(from + vec2(0.0, c.size));

    // Pressure rises where the fluid gathers, and pushes it apart again.
    float gathering = (left.x - right.x + up.y - down.y) / 2.0;
    float pressure = (left.z + right.z + up.z + down.z + here.z) / 5.0 + stiffness * gathering;
    vec2 velocity = mix(here.xy, (left.xy + right.xy + up.xy + down.xy) / 4.0, 0.06);
    velocity += stiffness * vec2(left.z - right.z, up.z - down.z) / 2.0;
    return vec4(velocity * exp(-drag / 60.0), pressure * 0.998, 0.0);
}
