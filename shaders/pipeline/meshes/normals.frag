#include "normal.glsl"

out vec4 color;

void main() {
    color = rn_normal() * rn_image().a * rn_tint.a;
}
