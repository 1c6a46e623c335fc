// The mask of one pool: the pixels of a view that its floor has, and no sprite covers.

uniform sampler2D view;
uniform ivec2 corner;
uniform int slot;
uniform float below;

layout(location = 0) out vec4 field;
layout(location = 1) out vec4 field_tint;

void main() {
    float wet = float(int(255.5 - texelFetch(view, ivec2(gl_FragCoord.xy) - corner, 0).a * 255.0) == slot);
    field = vec4(1.0, 1.0, 1.0, below) * wet;
    field_tint = vec4(1.0, 1.0, 0.0, 0.0) * wet;
}
