// One instance is one upright slice of a shadow, lying on a straight piece of ground.

in vec4 surface;   // px: the piece's left end, then its right
in vec2 span;      // where those ends lie across the whole shadow, from -1 to 1
in vec2 opacity;   // at each end
in vec2 depth_px;  // how far it reaches above that piece, and below

out vec2 from_centre;
out float strength;
out vec2 from_centre_px;

void main() {
    int end = gl_VertexID & 1;
    float down_px = gl_VertexID < 2 ? -depth_px.x : depth_px.y;
    from_centre = vec2(span[end], down_px / depth_px.y);
    strength = opacity[end];
    from_centre_px = vec2(span[end] * (surface.z - surface.x) / max(span.y - span.x, 1e-6), -down_px);
    gl_Position = clip_position((end == 0 ? surface.xy : surface.zw) - vec2(0.0, down_px));
}
