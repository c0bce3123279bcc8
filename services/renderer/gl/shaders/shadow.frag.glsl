in vec2 from_centre;
in float strength;

out vec4 pixel;

const vec3 SHADE = vec3(0.05, 0.05, 0.1);

#ifdef THEMED
uniform int shadow_kind;
uniform vec4 shadow_ink;
uniform float shadow_spacing_px;

in vec2 from_centre_px;

const int DOTS = 1, LINES = 2;
const float FULL_STRENGTH = 0.34;
const float SLANT = 1.3, LINE_SHARE = 0.17;  // across for each step up, and of the spacing

// The shadow as a pen or a press would make it. Its dots shrink and its lines shorten as it weakens.
float drawn() {
    float inside = min(strength / FULL_STRENGTH, 1.0) * (1.0 - smoothstep(0.3, 1.0, length(from_centre)));
    if (shadow_kind == DOTS) return halftone(from_centre_px, shadow_spacing_px, 0.7 * inside);
    float across = (fract((from_centre_px.x - SLANT * from_centre_px.y) / shadow_spacing_px) - 0.5) * shadow_spacing_px;
    float half_px = LINE_SHARE * shadow_spacing_px * smoothstep(0.05, 0.4, inside);
    return coverage((abs(across) - half_px) / length(vec2(1.0, SLANT))) * min(2.0 * half_px, 1.0);
}
#endif

void main() {
    pixel = premultiplied(vec4(SHADE, strength * (1.0 - smoothstep(0.15, 1.0, length(from_centre)))));
#ifdef THEMED
    if (shadow_kind == DOTS || shadow_kind == LINES) pixel = premultiplied(shadow_ink) * drawn();
#endif
}
