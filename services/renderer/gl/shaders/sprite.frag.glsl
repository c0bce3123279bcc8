uniform sampler2D sprite;
uniform float opacity;

in vec2 place;

out vec4 pixel;

void main() {
    pixel = texture(sprite, place) * opacity;
}
