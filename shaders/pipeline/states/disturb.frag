flat in vec3 bump;
flat in vec4 amount;

out vec4 added;

void main() {
    vec2 away = (gl_FragCoord.xy - bump.xy) / bump.z;
    float height = max(1.0 - dot(away, away), 0.0);
    added = amount * height * height;
}
