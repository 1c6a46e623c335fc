// Sums whose last bits depend on the processor that a software driver runs on. Baselines note their checksum, so after
// any change to what this computes, every stored baseline counts as another driver's.

in vec2 uv;

out vec4 color;

void main() {
    vec2 p = uv * 37.3 + 0.1;
    color = vec4(p.x * p.y + p.x,
                 fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453),
                 exp(-uv.x) + pow(p.y, 2.2) * atan(p.x, p.y),
                 inversesqrt(p.x) + sqrt(p.y) / p.x);
}
