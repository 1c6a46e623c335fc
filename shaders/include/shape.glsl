// The liquid's shape: pixel grids, merging droplets, edges and highlights.
// `grain` is the size of an art pixel in world units, or 0 for smooth art.

vec2 snap(vec2 p, float grain) {
    return grain > 0.0 ? (floor(p / grain) + 0.5) * grain : p;
}

// Pixel art keeps to a few tones.
float tones(float amount, float count, float grain) {
    return grain > 0.0 ? floor(amount * count + 0.5) / count : amount;
}

// `l` as it is at the middle of its art pixel.
Liquid on_grid(Liquid l, float grain) {
#ifdef rn_on_floor
    l.position = snap(l.position, grain);  // a floor's outline is not on its own grid
    return l;
#endif
    Liquid middle = rn_at(snap(l.position, grain));
    middle.coverage = l.coverage;
    return middle;
}

// Like mask(), but at most 1, and liquid that ends with the screen is taken to go on.
float wetness(vec2 p) {
    return min(texelFetch(rn_field, rn_field_texel_of(p), 0).x, 1.0);
}

// For coverage(): soft masks become firm drops, which join where they come close. A threshold of 0 leaves them soft.
float merged(float field, float threshold, float grain) {
#ifdef rn_on_floor
    threshold = 0.0;
#endif
    if (threshold <= 0.0) return min(field, 1.0);
    return grain > 0.0 ? step(threshold, wetness(snap(rn_here, grain))) : smoothstep(threshold - 0.06, threshold + 0.06, field);
}

// 1 under a surface; 0 in droplets and waterfalls.
float pooled(Liquid l) {
    return float(l.below > 0.0);
}

// The thinnest line that shows.
float hairline(Liquid l, float grain) {
    return max(grain > 0.0 ? grain : 1.0, l.pixel);
}

// Points out of the liquid near its edge, and is zero inside it.
vec2 outward(vec2 p, float step) {
    return vec2(wetness(p - vec2(step, 0.0)) - wetness(p + vec2(step, 0.0)),
                wetness(p - vec2(0.0, step)) - wetness(p + vec2(0.0, step)));
}

// A glint on edges that face the upper left.
float glint(vec2 normal) {
    return smoothstep(0.35, 0.6, dot(normal, vec2(-0.55, -0.83)));
}

// 1 in the top `width` of the liquid: of a pool, counted from `below`; of a drop, from its outline.
float top_line(Liquid l, float below, float width, float threshold) {
    float drop = step(wetness(l.position - vec2(0.0, width)), threshold);
    return l.below > 0.0 ? float(below <= width) : drop;
}

// The scene seen through a bend. Where that would land outside the liquid it is dropped, or dry pixels smear in.
vec4 refracted(vec2 bend, float grain) {
    if (grain > 0.0) bend = floor(bend / grain + 0.5) * grain;
    vec2 p = rn_here + (wetness(rn_here + bend) >= 0.5 ? bend : vec2(0.0));
    return grain > 0.0 ? scene(p) : scene_smooth(p);
}
