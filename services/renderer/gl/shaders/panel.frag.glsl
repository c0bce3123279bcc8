uniform sampler2D atlas;  // premultiplied

in vec2 local_px;
in vec2 in_text;
flat in vec2 half_px, trim_px, base_px;
flat in vec4 tail_px, fill_paint, outline_paint, region;

out vec4 pixel;

vec2 from_segment(vec2 p, vec2 end) {
    return p - end * clamp(dot(p, end) / max(dot(end, end), 1e-6), 0.0, 1.0);
}

// A triangle whose base lies along the box's side, just inside it, so only its other two edges are measured to.
float from_tail(vec2 p, vec2 root, vec2 tip, vec2 half_base) {
    vec2 q = p - tip, left = root - half_base - tip, right = root + half_base - tip;
    vec2 shares = inverse(mat2(left, right)) * q;
    float away = min(length(from_segment(q, left)), length(from_segment(q, right)));
    return min(shares.x, shares.y) > 0.0 && shares.x + shares.y < 1.0 ? -away : away;
}

void main() {
    vec2 at = local_px;
#ifdef THEMED
    at += waver(upright(gl_FragCoord.xy));
#endif
    float outside = from_box(at, half_px, trim_px.x);
    if (tail_px.xy != tail_px.zw) outside = min(outside, from_tail(at, tail_px.xy, tail_px.zw, base_px));

    vec4 color = outline_paint * coverage(outside - trim_px.y);
    color = mix(color, fill_paint, coverage(outside));

    // Each text has a blank border in the atlas, which the clamp spreads over the rest of the panel.
    vec4 letters = texture(atlas, region.xy + region.zw * clamp(in_text, -1.0, 1.0));
    pixel = letters + color * (1.0 - letters.a);
}
