#ifdef rn_updates_backdrop
layout(location = 1) out vec4 rn_new_backdrop;
#endif
#ifdef rn_updates_normals
layout(location = 2) out vec4 rn_over_normals;
#endif

#ifdef rn_only_inputs
layout(location = 1) out vec4 rn_tint_input;
layout(location = 2) out vec4 rn_other_inputs;
#endif

vec4 rn_composite(Liquid rn_l) {
#ifdef rn_has_around
    vec4 rn_outside = around(rn_l);
#else
    vec4 rn_outside = scene(rn_here);
#endif
    // Both are called for every pixel, so that derivatives work; a NaN from the unused one is dropped.
    vec4 rn_inside = liquid(rn_l);
    return rn_l.coverage == 0.0 ? rn_outside
         : rn_l.coverage == 1.0 ? rn_inside
         : mix(rn_outside, rn_inside, rn_l.coverage);
}

#if defined(rn_only_relief) || defined(rn_updates_normals)
// A level normal, premultiplied by how much of the relief under it the liquid hides.
vec4 rn_level_normal(Liquid rn_l) {
    // What it draws over black is its own colour. The more of its result that is, the less relief shows through.
    rn_plain_grey = 0.0;
    vec3 rn_own = clamp(liquid(rn_l).rgb, 0.0, 1.0);
    rn_plain_grey = 0.5;
    vec3 rn_whole = clamp(liquid(rn_l).rgb, 0.0, 1.0);
    float rn_shows = dot(abs(rn_whole - rn_own), vec3(1.0)) / max(dot(rn_whole, vec3(1.0)), 0.01);
    float rn_hidden = rn_l.coverage == 0.0 ? 0.0 : rn_l.coverage * (1.0 - min(rn_shows, 1.0));
    return vec4(vec2(128.0 / 255.0), 0.0, 1.0) * rn_hidden;
}
#endif

void main() {
    Liquid rn_l = rn_begin();
#ifdef rn_has_coverage
    rn_l.coverage = clamp(coverage(rn_l.coverage), 0.0, 1.0);
#else
    rn_l.coverage = min(rn_l.coverage, 1.0);
#endif
#if defined(rn_only_inputs)
    // For the lab's probe. app/lab/probe.py reads them.
    if (mask(rn_here) == 0.0) discard;
    rn_color = vec4(rn_l.coverage, rn_l.below, rn_l.foam, 1.0);
    rn_tint_input = rn_l.tint;
    rn_other_inputs = vec4(rn_l.velocity, rn_l.shore, mask(rn_here));
#elif defined(rn_only_relief)
    rn_color = rn_level_normal(rn_l);
#else
    rn_color = rn_composite(rn_l);
#endif
#ifdef rn_updates_backdrop
    // What the result loses when the backdrop is taken away is the backdrop from now on, with none of it hidden.
    rn_backdrop_removed = 1.0;
    vec3 rn_lit = clamp(rn_composite(rn_l).rgb, 0.0, 1.0);
    rn_new_backdrop = vec4(clamp(rn_color.rgb, 0.0, 1.0) - rn_lit, rn_color.a);
    rn_color.a = 0.0;
#endif
#ifdef rn_updates_normals
    rn_over_normals = rn_level_normal(rn_l);
#endif
}
