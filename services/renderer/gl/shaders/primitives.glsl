// One instance is a few primitives of mesh.py, a quad each, under one placement. The shader that includes this says
// what a placement is, by defining the functions declared here.

uniform sampler2D primitives;
uniform float layers;

in vec4 tint;
in float first;
in float count;
in float layer_offset;

out vec2 local_px;     // on a stroke, from the middle of its chord; on a fringe, y is the distance from the edge
flat out vec4 stroke;  // px: half the chord, the radius, and the rise of the upper and of the lower arc
flat out vec4 paint;
flat out float depth;
#ifdef THEMED
flat out vec2 way;         // on the screen, of a stroke's x
flat out vec2 anchor_px;   // which halftone dots move with
flat out float roundness;  // 1 on a stroke that is shaded as a tube is

vec2 placed_origin();
#endif

const int PRIMITIVES_PER_ROW = 512, TEXELS = 5;
const float FILL = 0.0, FRINGE = 1.0, STENCIL = 3.0;  // 2 is STROKE
const float HAIRLINE_RADIUS_PX = 0.5;
const float FADES_WITHIN = 0.15;  // as in mesh.py
const float FAR_PX = 1e4;

float placed_change();
float placed_scale();
float placed_shade();
// Gives a point in pixels, and the direction there of the mesh's x axis.
vec2 place(vec2 point, float binding, out vec2 heading);

vec2 direction(vec2 v) {
    return dot(v, v) > 1e-12 ? normalize(v) : vec2(1.0, 0.0);
}

// Turns and scales v as the x axis would be to become `heading`.
vec2 turned(vec2 v, vec2 heading) {
    return heading * v.x + quarter_turn(heading) * v.y;
}

void main() {
    int quad = gl_VertexID >> 2;
    int primitive = int(min(first + float(quad), first + count - 1.0));
    ivec2 texel = ivec2(primitive % PRIMITIVES_PER_ROW * TEXELS, primitive / PRIMITIVES_PER_ROW);
    vec4 ends = texelFetch(primitives, texel, 0);
    vec4 detail = texelFetch(primitives, texel + ivec2(1, 0), 0);
    vec4 color = texelFetch(primitives, texel + ivec2(2, 0), 0);
    vec4 traits = texelFetch(primitives, texel + ivec2(3, 0), 0);
    float change = placed_change();
    if (change != 0.0) ends += change * texelFetch(primitives, texel + ivec2(4, 0), 0);
    float kind = traits.x, binding = floor(0.5 * traits.y), layer = layer_offset + traits.z;

    bool at_end = (gl_VertexID & 1) == 1;
    bool outer = (gl_VertexID & 2) == 2;
    vec2 own = kind == FILL && outer ? detail.xy + change * detail.zw : at_end ? ends.zw : ends.xy;
    vec2 heading;
    vec2 px = place(own, binding, heading);

    // Seen by the fragment shader as a stroke without end, which covers everything up to y = 0.
    stroke = vec4(FAR_PX, 0.5, 0.0, 0.0);
    local_px = vec2(0.0);
#ifdef THEMED
    way = vec2(0.0);
    if (kind <= FRINGE) px -= waver(px);  // a stroke wavers pixel by pixel instead
#endif

    if (kind == FRINGE && outer) {
        px += turned(at_end ? detail.zw : detail.xy, heading);
        local_px.y = 1.0;
    } else if (kind > FRINGE) {
        vec2 other = place(at_end ? ends.xy : ends.zw, binding, heading);
        vec2 chord = at_end ? px - other : other - px;
        float radius = max((detail.x + change * detail.w) * placed_scale(), HAIRLINE_RADIUS_PX);
        stroke = vec4(0.5 * length(chord), radius, detail.yz * placed_scale());
        float margin = radius + 0.5;
#ifdef THEMED
        margin += waver_px;
        way = direction(chord);
#endif
        local_px.x = (at_end ? 1.0 : -1.0) * (stroke.x + margin);
        local_px.y = outer ? max(stroke.z, 0.0) + margin : min(stroke.w, 0.0) - margin;
        px = 0.5 * (px + other) + turned(local_px, direction(chord));
    }

    color.a += traits.w * clamp((change - (traits.w < 0.0 ? 1.0 - FADES_WITHIN : 0.0)) / FADES_WITHIN, 0.0, 1.0);
    paint = kind == STENCIL ? vec4(0.0) : premultiplied(color * mix(vec4(vec3(1.0 - placed_shade()), 1.0), tint, traits.y - 2.0 * binding));
#ifdef THEMED
    // An outlined figure has the colour of its lines in place of a shade, and black stands for it. See flat/outlined.py.
    float packed_line = -placed_shade() - 1.0, is_tinted = traits.y - 2.0 * binding;
    if (packed_line >= 0.0 && kind != STENCIL) {
        vec3 line = mod(floor(packed_line / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0;
        paint = premultiplied(mix(color, vec4(mix(line, tint.rgb, color.r), color.a * tint.a), is_tinted));
    }
    anchor_px = placed_origin();
    roundness = float(packed_line >= 0.0 && kind > FRINGE);
#endif
    depth = layer * 128.0 + (kind == STENCIL ? 0.0 : 1.0);
    bool wanted = float(quad) < count && layer >= 0.0 && layer < layers;
    gl_Position = clip_position(wanted ? px : 0.5 * frame_px);  // a quad without area draws nothing
}
