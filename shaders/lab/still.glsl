// Stands in for a state whose file does not compile yet.
vec4 next(Cell c) {
    return state(c.position);
}
