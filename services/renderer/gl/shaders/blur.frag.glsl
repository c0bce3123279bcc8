// Blurs along one axis, with a bright middle and a long tail, as the air round a lamp has.

uniform sampler2D picture;
uniform vec2 axis;
uniform float gain;

in vec2 place;

out vec4 pixel;

// Each tap after the first falls between two texels, and is taken on both sides.
const vec4 OFFSETS = vec4(0.0, 1.4, 3.4, 5.45), WEIGHTS = vec4(0.25, 0.235, 0.1, 0.04);

void main() {
    vec3 light = WEIGHTS[0] * texture(picture, place).rgb;
    for (int tap = 1; tap < 4; tap++) {
        vec2 step = OFFSETS[tap] * axis / frame_px;
        light += WEIGHTS[tap] * (texture(picture, place + step).rgb + texture(picture, place - step).rgb);
    }
    light = 1.0 - exp(-gain * light);  // so that a wide patch of light does not burn out
    pixel = vec4(light, max(light.r, max(light.g, light.b)));
}
