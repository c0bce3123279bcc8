uniform sampler2D sprite;
uniform sampler2D times;  // when each pixel appears, from 0 to 1: its high byte in red, and its low one in green
uniform vec2 times_span;  // how much of `times` the sprite covers, about their middles
uniform float share;
uniform float opacity;

in vec2 place;

out vec4 pixel;

void main() {
    vec2 at = place;
#if defined(THEMED) && defined(WAVERS)
    vec2 strayed = waver(upright(gl_FragCoord.xy));
    at += dFdx(place) * strayed.x - dFdy(place) * strayed.y;
#endif
    ivec2 size = textureSize(times, 0);
    ivec2 texel = clamp(ivec2((0.5 + (at - 0.5) * times_span) * vec2(size)), ivec2(0), size - 1);
    float time = dot(texelFetch(times, texel, 0).rg, vec2(256.0, 1.0)) / 257.0;
    pixel = texture(sprite, at) * (opacity * step(time, share));
}
