void main() {
    Liquid rn_l = rn_begin();
#ifdef rn_has_coverage
    rn_l.coverage = clamp(coverage(rn_l.coverage), 0.0, 1.0);
#else
    rn_l.coverage = min(rn_l.coverage, 1.0);
#endif
#ifdef rn_hides_relief
    // What it draws over black is its own colour. The more of its result that is, the less relief shows through.
    rn_plain_scene = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 rn_own = clamp(liquid(rn_l).rgb, 0.0, 1.0);
    rn_plain_scene = vec4(0.5, 0.5, 0.5, 1.0);
    vec3 rn_whole = clamp(liquid(rn_l).rgb, 0.0, 1.0);
    float rn_shows = dot(abs(rn_whole - rn_own), vec3(1.0)) / max(dot(rn_whole, vec3(1.0)), 0.01);
    float rn_hidden = rn_l.coverage == 0.0 ? 0.0 : rn_l.coverage * (1.0 - min(rn_shows, 1.0));
    rn_color = vec4(vec2(128.0 / 255.0), 0.0, 1.0) * rn_hidden;
#else
#ifdef rn_has_around
    vec4 rn_outside = around(rn_l);
#else
    vec4 rn_outside = scene(rn_here);
#endif
    // Both are called for every pixel, so that derivatives work; a NaN from the unused one is dropped.
    vec4 rn_inside = liquid(rn_l);
    rn_color = rn_l.coverage == 0.0 ? rn_outside
             : rn_l.coverage == 1.0 ? rn_inside
             : mix(rn_outside, rn_inside, rn_l.coverage);
#endif
}
