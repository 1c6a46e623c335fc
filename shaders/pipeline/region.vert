// A rectangle of whole pixels: left, top, right, bottom.
#include "row.glsl"

void main() {
    gl_Position = rn_clip(mix(rn_box.xy, rn_box.zw, rn_corner()));
}
