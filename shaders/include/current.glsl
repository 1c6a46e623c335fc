// Patterns that move with the liquid.
#include "noise.glsl"

// Shifting a pattern by velocity times time would tear it apart wherever the velocity varies. So each copy of it is
// carried for a short while only, and then gives way to a fresh one, in patches.
const float rn_CARRIED_SECONDS = 1.5;

float rn_copy_number(Liquid l) {
    return l.time / rn_CARRIED_SECONDS + noise(l.position / 70.0);
}

vec2 rn_carried_from(Liquid l, float later) {
    float copy = floor(rn_copy_number(l)) + later;
    return l.position - l.velocity * (l.time - (copy - 0.5) * rn_CARRIED_SECONDS);
}

// Gives `look(l, p)`, a colour, where p is the place that the liquid here has come from. Take noise from p, and masks and
// the scene from l.position. While the liquid moves, this calls `look` twice.
#ifdef rn_with_velocity
#define carried(look, l) mix(look(l, rn_carried_from(l, 0.0)), look(l, rn_carried_from(l, 1.0)), smoothstep(0.38, 0.62, fract(rn_copy_number(l))))
#else
#define carried(look, l) look(l, l.position)
#endif
