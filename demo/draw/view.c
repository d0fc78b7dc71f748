#include "demo/draw/view.h"

vec3s to_floats(amble_vec3 v) { return (vec3s){{(float)v.x, (float)v.y, (float)v.z}}; }
versors to_versor(amble_quat q) { return (versors){{(float)q.x, (float)q.y, (float)q.z, (float)q.w}}; }

mat4s placed(amble_vec3 position, versors rotation) {
    return glms_mat4_mul(glms_translate_make(to_floats(position)), glms_quat_mat4(rotation));
}

mat4s view_matrix(const View *view) {
    const mat4s lens =
        glms_perspective(glm_rad((float)view->field_of_view), (float)view->width / (float)view->height,
                         (float)view->near, (float)view->far);
    const mat4s turn = glms_look(glms_vec3_zero(), to_floats(view->forward), to_floats(view->up));
    return glms_translate(glms_mat4_mul(lens, turn), glms_vec3_negate(to_floats(view->eye)));
}

bool view_project(const View *view, amble_vec3 point, float *x, float *y) {
    const vec4s clip = glms_mat4_mulv(view_matrix(view), glms_vec4(to_floats(point), 1));
    if (clip.w <= 0 || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w) return false;
    *x = (1 + clip.x / clip.w) / 2 * (float)view->width;
    *y = (1 - clip.y / clip.w) / 2 * (float)view->height;
    return true;
}
