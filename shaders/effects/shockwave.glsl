// Shockwave: a ring that runs out from a point, and bends what it passes over.

uniform vec2 center = vec2(240.0, 135.0);  // In the world
uniform float start = 0.0;                 // The frame's time at which it sets out
uniform float period = 0.0;                // range(0, 5) Seconds until the next one; 0 for no more
uniform float speed = 240.0;               // range(10, 1000)
uniform float radius = 300.0;              // range(10, 1000) At which it has died away
uniform float width = 22.0;                // range(2, 100) Half of the ring's
uniform float strength = 10.0;             // range(0, 40) How far it bends the view
uniform float flash = 0.12;                // range(0, 1) How much it brightens

vec4 liquid(Liquid l) {
    float age = l.time - start, travelled = (period > 0.0 ? mod(age, period) : age) * speed;
    vec2 away = l.position - center;
    float across = (length(away) - travelled) / width;
    if (age < 0.0 || travelled >= radius || abs(across) >= 1.0) return scene(l.position);
    float ring = (1.0 - across * across) * (1.0 - across * across) * (1.0 - travelled / radius) * l.tint.a;
    vec2 bend = away / max(length(away), width) * across * ring * strength * 3.5;  // which peaks at `strength`
    vec4 seen = scene_smooth(l.position - bend);
    vec2 fringes = vec2(scene_smooth(l.position - bend * 1.15).r, scene_smooth(l.position - bend * 0.85).b);
    return vec4(vec3(fringes.x, seen.g, fringes.y) + ring * ring * flash * l.tint.rgb, seen.a);
}
