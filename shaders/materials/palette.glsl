// A palette swap: each colour in `before` becomes the one at the same place in `after`.

uniform vec4 before[16];  // color
uniform vec4 after[16];   // color

vec4 material(Sprite s) {
    vec4 texel = image(s.texel);
    vec4 swapped = texel;
    for (int i = 0; i < 16; i++)
        if (before[i].a > 0.0 && distance(texel.rgb, before[i].rgb * texel.a) < 1.5 / 255.0)
            swapped = after[i] * texel.a;
    return swapped * s.tint;
}
