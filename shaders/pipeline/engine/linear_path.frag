// All that llvmpipe's linear rasteriser allows. gpu/linear_path.py explains it.
uniform sampler2D rn_source;

in vec2 rn_uv;
out vec4 color;

void main() {
    color = texture(rn_source, rn_uv);
}
