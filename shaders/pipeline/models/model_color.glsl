// For a fragment shader that follows model_corner.glsl: a model's colour before any light or fog.
//
// A surface with alpha is drawn twice: its `solid_texels` with the other solid things, and its `translucent_texels`
// after them, from far to near.

in vec4 tint;

#ifdef translucent_texels
uniform float opacity;  // the material's
#endif

#ifdef textured
uniform sampler2D picture;  // premultiplied
in vec2 uv;
#ifdef multisampled
centroid in vec2 uv_inside;
#endif
#endif

const float SOLID_ALPHA = 0.99;

vec4 model_texel() {
#if !defined(textured)
    return vec4(1.0);
#elif defined(multisampled)
    // The middle of a pixel on an edge may lie outside the face, and so in another part of the picture.
    return textureGrad(picture, uv_inside, dFdx(uv), dFdy(uv));
#else
    return texture(picture, uv);
#endif
}

// With straight alpha. It discards what this draw leaves out, so take any derivatives before calling it.
vec4 model_color() {
    vec4 texel = model_texel();
#if defined(solid_texels)
    if (texel.a < SOLID_ALPHA) discard;
    return tint * vec4(texel.rgb / texel.a, 1.0);
#elif defined(translucent_texels)
    float alpha = texel.a * opacity;
    if (alpha < 0.5 / 255.0 || (opacity == 1.0 && texel.a >= SOLID_ALPHA)) discard;
    return tint * vec4(texel.rgb / texel.a, alpha);
#else
    // Lines and points stay whole, and are white where the picture is clear.
    return tint * vec4(texel.rgb + (1.0 - texel.a), 1.0);
#endif
}
