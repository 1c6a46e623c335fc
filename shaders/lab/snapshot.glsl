// Shows a picture of the whole screen, for the split view.
uniform sampler2D picture;

vec4 liquid(Liquid l) {
    return texture(picture, to_uv(l.position));
}
