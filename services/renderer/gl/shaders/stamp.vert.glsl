// One instance is one texture of graphics/canvas.py, over a parallelogram.

in vec2 lower_left;  // px
in vec2 across;      // px, along its lower edge
in vec2 up;          // px, along its left edge
in vec4 color;       // with straight alpha

out vec2 place;
flat out vec4 tint;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID / 2);
    place = vec2(corner.x, 1.0 - corner.y);
    tint = premultiplied(color);
    gl_Position = clip_position(lower_left + corner.x * across + corner.y * up);
}
