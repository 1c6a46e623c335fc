// Adds one light to the light map.

uniform sampler2D normals;
uniform sampler2D shadows;  // at half the resolution

in vec2 away;
flat in vec4 reach;
flat in vec3 tint;
flat in vec4 own;
out vec4 color;

void main() {
    vec2 from_light = away;
#ifdef glowing_body
    mat2 axes = mat2(own.xy, -own.y, own.x);
    from_light -= axes * clamp(away * axes, -own.zw, own.zw);
#endif
    float squared = dot(from_light, from_light), amount = max(1.0 - squared * reach.x, 0.0);
    amount *= amount;
#if defined(cones) && !defined(glowing_body)
    amount *= smoothstep(reach.z, reach.w, dot(away, own.xy) * inversesqrt(squared + 1e-6));
#endif
#ifdef shadowed
    vec2 hidden = textureLod(shadows, (gl_FragCoord.xy * 0.5 + own.zw) / vec2(textureSize(shadows, 0)), 0.0).xy;
    amount *= max(1.0 - max(hidden.x, hidden.y) * 1.01, 0.0);  // two edges' shares may each have been rounded down
#endif
#ifdef bumped
    // Lambert's law, over what it gives a level surface. So a normal map adds relief, and changes nothing else.
    vec2 tilt = (texelFetch(normals, ivec2(gl_FragCoord.xy), 0).xy * 255.0 - 128.0) / 127.0;
    amount *= clamp(sqrt(max(1.0 - dot(tilt, tilt), 0.0)) - dot(tilt, from_light) / reach.y, 0.0, 3.0);
#endif
    color = vec4(tint * amount, 0.0);
}
