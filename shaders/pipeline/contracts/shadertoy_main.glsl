void main() {
#ifdef rn_sandbox
    rn_sandbox_main();
    vec4 rn_result = clamp(rn_sandbox_color, 0.0, 1.0);  // its backbuffer holds colours
#else
    vec4 rn_result = vec4(0.0);
    mainImage(rn_result, gl_FragCoord.xy);
#endif
#ifdef rn_buffer
    rn_color = rn_result;
#else
    rn_color = vec4(rn_result.rgb, 1.0);  // as on the site, alpha is ignored
#endif
}
