uniform sampler2D sprite;
uniform float opacity;

in vec2 place;

out vec4 pixel;

void main() {
    vec2 at = place;
#if defined(THEMED) && defined(WAVERS)
    vec2 strayed = waver(upright(gl_FragCoord.xy));
    at += dFdx(place) * strayed.x - dFdy(place) * strayed.y;
#endif
    pixel = texture(sprite, at) * opacity;
}
