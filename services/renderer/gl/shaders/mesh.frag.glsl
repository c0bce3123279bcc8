in vec2 local_px;
flat in vec4 stroke;
flat in vec4 paint;
flat in float depth;

out vec4 pixel;

// From p, with p.x >= 0, to the circular arc through (-reach, 0), (0, rise) and (reach, 0). Gives the distance, and the
// signed distance above the whole circle, in a form that stays exact as the arc straightens.
vec2 from_arc(vec2 p, float reach, float rise) {
    float curvature = 2.0 * rise / max(reach * reach + rise * rise, 1e-9);
    vec2 from_apex = p - vec2(0.0, rise);
    float power = curvature * dot(from_apex, from_apex) + 2.0 * from_apex.y;
    float above = power / (1.0 + sqrt(max(1.0 + curvature * power, 0.0)));
    vec2 from_end = p - vec2(reach, 0.0);
    vec2 tangent = vec2(1.0 - curvature * rise, -curvature * reach);
    return vec2(dot(from_end, tangent) >= 0.0 ? length(from_end) : abs(above), above);
}

#ifdef THEMED
flat in vec2 way, anchor_px;
flat in float roundness;

const vec2 TO_SHADE = vec2(0.8, -0.6);
const vec2 SCREENED_BELOW_ALPHA = vec2(0.35, 0.6);
const float DOT_TONE = 0.33, DOT_GAIN = 1.35;  // a tint becomes dots that cover so much, and are that much stronger
const float ROUND_TONE = 0.62, ROUND_DARKENING = 0.36;

// A faint shape is printed as dots, and a thick stroke has dots on the side that is away from the light.
vec4 screened(vec2 px, vec2 from_spine) {
    bool is_area = way == vec2(0.0), is_faint = paint.a < SCREENED_BELOW_ALPHA.y;
    vec2 outward = (way * from_spine.x + quarter_turn(way) * from_spine.y) / stroke.y;
    float shade = roundness * smoothstep(-0.15, 0.95, dot(outward, TO_SHADE));
    float tone = is_faint ? max(DOT_TONE, DOT_GAIN * paint.a) : ROUND_TONE * shade;
    float dots = halftone(px - anchor_px, dot_spacing_px, tone);
    if (!is_area && stroke.y < 0.45 * dot_spacing_px) return paint;
    if (!is_faint) return vec4(paint.rgb * (1.0 - ROUND_DARKENING * dots), paint.a);
    return paint * mix(dots * DOT_GAIN / tone, 1.0, smoothstep(SCREENED_BELOW_ALPHA.x, SCREENED_BELOW_ALPHA.y, paint.a));
}
#endif

void main() {
    vec2 at = local_px;
    vec4 color = paint;
#ifdef THEMED
    vec2 px = upright(gl_FragCoord.xy);
    at += waver(px) * mat2(way, quarter_turn(way));
#endif
#ifdef SCREENS
    color = screened(px, at - vec2(clamp(at.x, -stroke.x, stroke.x), 0.0));
#endif
    vec2 p = vec2(abs(at.x), at.y);
    float away = length(vec2(max(p.x - stroke.x, 0.0), p.y));
    if (stroke.zw != vec2(0.0)) {
        vec2 upper = from_arc(p, stroke.x, stroke.z);
        vec2 lower = from_arc(p, stroke.x, stroke.w);
        bool between = p.x < stroke.x && upper.y < 0.0 && lower.y > 0.0;
        away = between ? 0.0 : min(upper.x, lower.x);
    }
    float covered = coverage(away - stroke.y);
    pixel = color * covered;

    // 16 bits of layer, 6 of coverage, and 1 that puts a stroke just over its stencil. See painter.py.
    gl_FragDepth = (depth + 2.0 * floor(covered * 63.0)) / 8388608.0;
}
