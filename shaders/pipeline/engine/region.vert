// A rectangle of whole pixels: left, top, right, bottom.
#include "row.glsl"

#ifdef with_margin
uniform vec2 target_size;  // the screen lies in its middle
#endif

#ifdef rn_linear_path
out vec2 rn_uv;
#endif

void main() {
    gl_Position = rn_clip(mix(rn_box.xy, rn_box.zw, rn_corner()));
#ifdef rn_linear_path
    rn_uv = gl_Position.xy * 0.5 + 0.5;
#endif
#ifdef with_margin
    gl_Position.xy *= rn_size / target_size;
#endif
#ifdef rn_shadertoy_contract
    gl_Position.y = -gl_Position.y;  // it draws with y up, so that gl_FragCoord and dFdy are as it expects
#endif
}
