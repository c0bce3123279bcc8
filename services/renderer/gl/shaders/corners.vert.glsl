// One instance is a textured quad of sprites.py, given by its corners. Each is in pixels, with the scale of its depth.

in vec3 lower_left;
in vec3 lower_right;
in vec3 upper_left;
in vec3 upper_right;

out vec2 place;

void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID / 2);
    vec3 corner = mix(mix(lower_left, lower_right, share.x), mix(upper_left, upper_right, share.x), share.y);
    place = vec2(share.x, 1.0 - share.y);
    gl_Position = clip_position(corner.xy) / corner.z;  // so that the texture is foreshortened
}
