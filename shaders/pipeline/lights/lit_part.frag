// The scene as it would be over a black backdrop.
#include "backdrop.glsl"

uniform sampler2D scene;
uniform sampler2D backdrop_copy;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 whole = texelFetch(scene, pixel, 0);
    vec4 backdrop = rn_backdrop_showing(texelFetch(backdrop_copy, pixel, 0), whole);
    color = vec4(whole.rgb - backdrop.rgb, whole.a + backdrop.a);
}
