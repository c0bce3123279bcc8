uniform sampler2D stamp;

in vec2 place;
flat in vec4 tint;

out vec4 pixel;

void main() {
    pixel = texture(stamp, place) * tint;
}
