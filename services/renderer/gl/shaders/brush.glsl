// Comes before each pair of shaders that asks whether THEMED is defined, while there is a brush. See brush.py.
// WAVERS and SCREENS have been defined if it has a waver, and if it has halftone.
#define THEMED

uniform float waver_px;
uniform vec4 waves_x, waves_y, phases;
uniform float dot_spacing_px;

const float LONG_WAVE_SHARE = 0.68;
const vec2 DOTS_BLUR_BELOW_PX = vec2(2.5, 4.0);  // finer dots would shimmer, and become a flat tone

// A fragment's place, in pixels with y up.
vec2 upright(vec2 fragment) {
    return vec2(fragment.x, frame_px.y - fragment.y);
}

// How far an unsteady hand strays at a place.
vec2 waver(vec2 px) {
#ifdef WAVERS
    // Parabolas stand in for sines, which cost a software renderer five times as much.
    vec4 turn = 2.0 * fract(waves_x * px.x + waves_y * px.y + phases) - 1.0, waves = 4.0 * turn * (1.0 - abs(turn));
    return waver_px * mix(waves.zw, waves.xy, LONG_WAVE_SHARE);
#else
    return vec2(0.0);
#endif
}

// How much of a pixel is covered by a screen of dots which covers the share `tone` of the page.
float halftone(vec2 px, float spacing_px, float tone) {
    vec2 cell = fract(vec2(px.x + px.y, px.x - px.y) * (0.7071 / spacing_px)) - 0.5;
    float radius_px = spacing_px * sqrt(tone / 3.1416);
    float dots = coverage(spacing_px * length(cell) - radius_px) * min(2.0 * radius_px, 1.0);
    return mix(tone, dots, smoothstep(DOTS_BLUR_BELOW_PX.x, DOTS_BLUR_BELOW_PX.y, spacing_px));
}
