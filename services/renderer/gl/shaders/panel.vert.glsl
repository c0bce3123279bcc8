// One instance is one panel of panels.py.

in vec4 box;       // px: the centre, and half the size
in vec4 tail;      // px from the centre: the middle of its root, then its tip
in vec2 base;      // px: from the middle of the tail's root to one end of it
in vec2 trim;      // px: the corners' radius, and the outline's width
in vec4 fill;
in vec4 outline;
in vec4 glyphs;    // in the atlas: the centre of the text, and half its size
in vec2 text_px;   // half the size of the text on screen

out vec2 local_px;
out vec2 in_text;  // from -1 to 1
flat out vec2 half_px, trim_px, base_px;
flat out vec4 tail_px, fill_paint, outline_paint, region;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID / 2);
    float margin = trim.y + 1.0;
#ifdef THEMED
    margin += waver_px;
#endif
    local_px = mix(min(-box.zw, tail.zw) - margin, max(box.zw, tail.zw) + margin, corner);
    in_text = local_px / text_px * vec2(1.0, -1.0);
    half_px = box.zw;
    tail_px = tail;
    base_px = base;
    trim_px = trim;
    fill_paint = premultiplied(fill);
    outline_paint = premultiplied(outline);
    region = glyphs;
    gl_Position = clip_position(box.xy + local_px);
}
