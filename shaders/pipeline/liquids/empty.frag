layout(location = 0) out vec4 field;
layout(location = 1) out vec4 field_tint;

void main() {
    field = field_tint = vec4(0.0);
}
