#include "sample.glsl"

out vec4 color;

void main() {
    color = rn_image() * rn_tint;
}
