"""GLSL as text: joining files, reading their uniforms, and explaining what a driver says of them."""
