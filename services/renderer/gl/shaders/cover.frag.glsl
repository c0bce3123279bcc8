uniform sampler2D picture;

in vec2 place;

out vec4 pixel;

void main() {
    pixel = texture(picture, place);
}
