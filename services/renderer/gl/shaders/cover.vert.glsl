// One quad over a rectangle of the frame, with all of a texture on it.

in vec4 box;  // px: its lower left corner, and its upper right

out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID / 2);
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = clip_position(mix(box.xy, box.zw, corner));
}
