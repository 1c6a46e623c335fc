// A cathode-ray tube: curved glass, scan lines and a grille. It needs several screen pixels for each line.
#include "screen.glsl"

uniform float pitch = 3.0;       // range(2, 12) Screen pixels to a line
uniform float curve = 0.06;      // range(0, 0.3)
uniform float scan_lines = 0.5;  // range(0, 1)
uniform float grille = 0.2;      // range(0, 1)
uniform float fringe = 0.6;      // range(0, 3) How far red and blue stray, in screen pixels

vec4 liquid(Liquid l) {
    vec2 size = screen_size(), flat_glass = to_uv(l.position) * 2.0 - 1.0;
    vec2 glass = flat_glass * (1.0 + curve * flat_glass.yx * flat_glass.yx), uv = glass * 0.5 + 0.5;
    vec2 stray = vec2(fringe / size.x, 0.0);
    vec3 color = vec3(scene_smooth(from_uv(uv + stray)).r, scene_smooth(from_uv(uv)).g, scene_smooth(from_uv(uv - stray)).b);

    // The lines stay straight: curved ones this fine would beat against the pixels. A bright beam is a wide one.
    vec2 pixel = to_uv(l.position) * size;
    float gap = 0.5 + 0.5 * cos(6.2831853 * pixel.y / pitch);
    color *= 1.0 + scan_lines * (0.45 - gap * (1.25 - 0.6 * color));
    color *= 1.0 + grille * cos(6.2831853 * (pixel.x / 3.0 - vec3(1.0, 3.0, 5.0) / 6.0));

    vec2 inside = (1.0 - abs(glass)) * size * 0.5, corner = max(size.y * curve * 0.6 - inside, 0.0);
    float bezel = clamp(size.y * curve * 0.6 + 1.0 - length(corner), 0.0, 1.0);
    return vec4(color * l.tint.rgb * bezel * (1.0 - curve * 2.0 * dot(glass, glass)), 1.0);
}
