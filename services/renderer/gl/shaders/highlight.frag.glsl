// Goes with prop.vert, whose `ball` is here the share of its width that it has swept, and whose `unit` is its corners'.

in vec2 local_px;
flat in vec4 form;
flat in vec4 paint;

out vec4 pixel;

void main() {
    vec2 half_px = vec2(form.x * form.z, form.y);
    float outside = from_box(local_px + vec2(form.x - half_px.x, 0.0), half_px, min(form.w, half_px.x));
    pixel = premultiplied(vec4(paint.rgb, paint.a * coverage(outside)));
}
