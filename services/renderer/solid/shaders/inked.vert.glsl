// Skins a model in one pass, and may swell it. The camera looks straight down z.

uniform vec3 key;
uniform vec4 paint;
uniform float swell_m;

in vec3 point;
in ivec4 normal;
in vec4 color;
in uvec4 bones;
in vec4 weights;

noperspective out vec4 shade;  // its own colour, and how squarely it faces the lamp

void main() {
    mat3x4 blended = blend_bones(bones, weights);
    vec3 facing = normalize(vec4(normal.xyz, 0.0) * blended + vec3(0.0, 0.0, 1e-9));
    shade = vec4(mix(color.rgb, paint.rgb, paint.a), dot(facing, key));
    gl_Position = projection * vec4(vec4(point, 1.0) * blended + swell_m * (facing + vec3(0.0, 0.0, 1.0)), 1.0);
}
