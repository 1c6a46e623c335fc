// A rectangle of whole pixels: left, top, right, bottom.
#include "row.glsl"

void main() {
    gl_Position = rn_clip(mix(rn_box.xy, rn_box.zw, rn_corner()));
#ifdef rn_shadertoy_contract
    gl_Position.y = -gl_Position.y;  // it draws with y up, so that gl_FragCoord and dFdy are as it expects
#endif
}
