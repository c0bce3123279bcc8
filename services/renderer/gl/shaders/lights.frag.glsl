// A small copy of the frame, which has only what is lighter than the page behind it.

uniform sampler2D picture, page;

in vec2 place;

out vec4 pixel;

const float DIMMEST = 0.14;  // by which a colour must be lighter, so that a faint fill gives no light

void main() {
    vec2 step = 0.25 / frame_px;
    vec3 behind = texture(page, place).rgb + DIMMEST, light = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        light += max(texture(picture, place + step * (vec2(corner & 1, corner / 2) * 2.0 - 1.0)).rgb - behind, 0.0);
    }
    pixel = vec4(light / 4.0, 1.0);
}
