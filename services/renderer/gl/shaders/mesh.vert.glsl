// Places a mesh as painter.py's `upright` says.

in vec2 origin;
in float scale;

#include "primitives"

float placed_change() {
    return 0.0;
}

vec2 placed_origin() {
    return origin;
}

float placed_scale() {
    return scale;
}

float placed_shade() {
    return 0.0;
}

vec2 place(vec2 point, float binding, out vec2 heading) {
    heading = vec2(1.0, 0.0);
    return origin + scale * point;
}
