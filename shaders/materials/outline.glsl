// A line around the sprite's shape, outside it.

uniform vec4 color = vec4(1.0);  // color
uniform float reach = 1.0;       // range(0, 8) The line's width, in texels

vec4 material(Sprite s) {
    float near = 0.0;
    int steps = int(min(reach, 8.0));
    for (int y = -steps; y <= steps; y++)
        for (int x = -steps; x <= steps; x++)
            if (float(x * x + y * y) <= reach * reach) near = max(near, image(s.texel + vec2(x, y)).a);
    return s.color + color * near * s.tint.a * (1.0 - image(s.texel).a);
}
