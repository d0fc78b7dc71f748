#include "controller/character/loose.h"

/* A straight side that lies along a body touches it at either end by turns, and would make it wobble. This
 * moves a point on such a side toward the body's centre. */
static vec along_straight_side(const amb_character *character, vec point, vec normal, vec body_centre) {
    const amb_motion *motion = &character->saved.motion;
    if (motion->figure.shape != AMBLE_BOX && motion->figure.shape != AMBLE_LYING_CAPSULE) return point;
    const amb_form form = amb_form_of(character);
    const bool at_end = fabs(dot(normal, form.pose.x)) > AMB_SMOOTH_COSINE;
    if (!at_end && fabs(dot(normal, form.pose.y)) <= AMB_SMOOTH_COSINE) return point;
    const vec side = at_end ? form.pose.y : form.pose.x;
    const double half = at_end ? form.half.y : form.half.x;
    return along(point, side,
                 clamp(dot(side, sub(body_centre, motion->centre)), -half, half) -
                     dot(side, sub(point, motion->centre)));
}

vec amb_centred_point(const amb_character *character, const amb_touch *touch) {
    const amb_motion *motion = &character->saved.motion;
    const amb_nearby *nearby = &character->cache.nearby;
    if (fabs(dot(touch->normal, motion->up)) > AMB_SIDE_TILT) return touch->point;
    for (size_t i = 0; i < nearby->sources.count; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        if (object->id != touch->object) continue;
        const bool is_flat = motion->figure.shape == AMBLE_BOX || motion->figure.shape == AMBLE_CYLINDER;
        const double ends = is_flat ? character->config.settings.radius : 0,
                     touched = dot(sub(touch->point, motion->centre), motion->up),
                     level =
                         clamp(dot(sub(object->pose.origin, motion->centre), motion->up),
                               lesser(-ends, touched), greater(length(amb_span(character)) + ends, touched));
        return along(along_straight_side(character, touch->point, touch->normal, object->pose.origin),
                     motion->up, level - touched);
    }
    return touch->point;
}
