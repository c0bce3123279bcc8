// A body in flat colours with one tone of shade, as a pen would fill it in. A swollen one is all line.

uniform float swell_m;
uniform vec3 line, paper;
uniform float strength;  // of its own colours, over the paper
uniform float dot_spacing_px;
uniform float opacity;

noperspective in vec4 shade;

out vec4 pixel;

const float SHADED_BELOW = 0.3, DOT_TONE = 0.5, SHADE = 0.16;
const vec2 INKED_BELOW_LUMA = vec2(0.14, 0.2);  // so that eyes and brows still show on a faint fill
const float INKED = 0.8;

void main() {
    float dark = 1.0 - smoothstep(INKED_BELOW_LUMA.x, INKED_BELOW_LUMA.y, dot(shade.rgb, vec3(0.2126, 0.7152, 0.0722)));
    vec3 color = mix(mix(paper, shade.rgb, strength), line, INKED * dark * (1.0 - strength));
    float tone = SHADE * strength * float(shade.a < SHADED_BELOW);
    if (dot_spacing_px > 0.0) {
        vec2 cell = fract(vec2(gl_FragCoord.x + gl_FragCoord.y, gl_FragCoord.x - gl_FragCoord.y) * 0.7071 / dot_spacing_px);
        float covered = DOT_TONE * (1.0 - smoothstep(-0.1, SHADED_BELOW + 0.3, shade.a));
        tone = 2.0 * SHADE * float(3.1416 * dot(cell - 0.5, cell - 0.5) < covered);
    }
    pixel = vec4(swell_m > 0.0 ? line : color * (1.0 - tone), 1.0) * opacity;
}
