void main() {
    vec4 rn_result = vec4(0.0);
    mainImage(rn_result, gl_FragCoord.xy);
    rn_color = vec4(rn_result.rgb, 1.0);  // as on the site, alpha is ignored
}
