// Bends a part along its bone. bending.py says what each number is.

in vec4 bone;      // origin, span
in vec4 frame;     // along, length, change
in vec4 bow;
in vec4 bends;     // turn, fan
in vec4 solid;     // swell, radius, nod
in vec4 end_axes;
in vec4 foot;      // stretch, ball, toe_bend
in float shade;

#include "primitives"

const float BOTH = 1.0, END = 2.0;  // a shape's Binding
const float NOD_TRAVEL = 0.6;       // in radii. Much more, and a ball's drawing would fold at its rim.
const float NOD_SQUASH = 0.7;       // of what stands out from a ball, when it is seen end on

float placed_change() {
    return frame.w;
}

vec2 placed_origin() {
    return bone.xy;
}

float placed_scale() {
    return length(frame.xy);
}

float placed_shade() {
    return shade;
}

vec2 at_angle(float angle) {
    return vec2(cos(angle), sin(angle));
}

// Swings the corner on the outside of a bend about the joint, which p is measured from.
vec2 fanned(vec2 p, float angle, float outside) {
    float share = 1.0 - smoothstep(0.1, 1.0, abs(p.x) / max(abs(p.y), 1e-6));
    share *= 1.0 - smoothstep(1.5, 2.5, abs(p.y) / solid.z);
    return turned(p, at_angle(p.y * outside > 0.0 ? angle * share : 0.0));
}

// Slides what is on a ball over it, and draws in what stands out from it. p is from its centre.
vec2 nodded(vec2 p) {
    float radius = solid.z, nod = solid.w;
    float rim = sqrt(max(radius * radius - p.y * p.y, 0.0));
    float beyond = p.x - clamp(p.x, -rim, rim);
    float height = max(1.0 - dot(p, p) / (radius * radius), 0.0);
    return vec2(p.x - NOD_TRAVEL * nod * radius * height - NOD_SQUASH * nod * nod * nod * nod * beyond, p.y);
}

vec2 on_bone(vec2 p, out vec2 heading) {
    vec2 joint = vec2(frame.z, 0.0);
    if (solid.w != 0.0) p = joint + nodded(p - joint);
    if (bends.zw != vec2(0.0)) {
        bool second = p.x > 0.5 * frame.z;
        vec2 from = second ? joint : vec2(0.0);
        p = from + fanned(p - from, second ? bends.w : -bends.z, second ? -bends.w : -bends.z);
    }
    float within = clamp(p.x, 0.0, frame.z), share = within / max(frame.z, 1e-9);
    float aside = min(abs(p.y) / solid.z, 1.0);
    float bulge = mix(-solid.x, solid.y, share) * sqrt(1.0 - 0.9 * aside * aside);
    vec2 axis = frame.xy;
    if (bends.xy != vec2(0.0)) axis = turned(at_angle(mix(bends.x, bends.y, share)), axis);
    heading = axis / placed_scale();
    vec2 middle = bone.xy + share * (bone.zw + (1.0 - share) * mix(bow.xy, bow.zw, share));
    return middle + turned(vec2(p.x - within + bulge, p.y), axis);
}

// p is from the wrist or the ankle.
vec2 on_end(vec2 p) {
    if (foot.w != 0.0) {
        float past = (p.y - foot.z) * sign(foot.z);
        float share = smoothstep(-0.25, 0.15, past / max(abs(foot.z), 1e-6));
        p = foot.yz + turned(p - foot.yz, at_angle(foot.w * share));
    }
    return bone.xy + bone.zw + end_axes.xy * (p.x + (foot.x - 1.0) * max(p.x, 0.0)) + end_axes.zw * p.y;
}

vec2 place(vec2 point, float binding, out vec2 heading) {
    vec2 px = on_bone(point, heading);
    if (binding >= BOTH) {
        vec2 p = point - vec2(frame.z, 0.0);
        // What sticks out level with the joint, as the top of a shoe does, is the end's too.
        float past = p.x + max(abs(p.y) - solid.z, 0.0);
        float share = binding == END ? 1.0 : smoothstep(-2.5 * solid.z, -0.3 * solid.z, past);
        px = mix(px, on_end(p), share);
        heading = direction(mix(heading, direction(end_axes.xy), share));
    }
    return px;
}
