#include "controller/crowd/bearer.h"

#include "controller/crowd/roster.h"

/* Characters whose ups are further apart than this cosine's angle do not stand on each other. */
static const double same_up_cosine = 0.7;

static amb_character *standable_at(const amb_crowd *crowd, size_t slot) {
    amb_character *character = slot < crowd->slots.count ? amb_active_at(crowd, slot) : NULL;
    return character && character->config.settings.standable ? character : NULL;
}

amb_object amb_describe_bearer(const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    amb_pose pose = motion->figure.is_square ? amb_form_of(character).pose : amb_axes_of(motion);
    pose.origin = along(amb_feet(character), motion->up, motion->height);
    return (amb_object){.id = character->object,
                        .serial = amb_generation_of(character),
                        .rank = amb_slot_of(character),
                        .flags = AMB_OBJECT_MOVABLE | AMB_OBJECT_CHARACTER | AMB_OBJECT_STANDABLE,
                        .width = character->config.settings.height,
                        .pose = pose,
                        .velocity = motion->velocity};
}

static double rounding_of(const amb_character *character) {
    return amb_has_flat_base(character->saved.motion.figure.shape) ? 0 : character->config.settings.radius;
}

bool amb_may_stand_on(const amb_character *character, const amb_character *other) {
    const amb_motion *upper = &character->saved.motion, *lower = &other->saved.motion;
    if (!other->config.settings.standable || dot(upper->up, lower->up) < same_up_cosine) return false;
    const double touch = character->environment->tolerance.touch;
    const double feet =
        dot(sub(amb_feet(character), amb_feet(other)), unit_or(add(upper->up, lower->up), upper->up));
    /* Round shapes stand on each other off centre, and so lower. */
    const double sunk = (rounding_of(character) + rounding_of(other)) * (1 - character->config.slope_cosine);
    const bool is_higher = feet + (upper->height - lower->height) / 2 > touch;
    return is_higher && lower->height - feet <= greater(sunk, character->config.settings.step_height) + touch;
}

amb_character *amb_bearer_of(const amb_crowd *crowd, const amb_character *character) {
    if (!amb_is_rider(&character->saved.motion)) return NULL;
    const amb_object_ref *ref = &character->saved.motion.base.object;
    amb_character *bearer = standable_at(crowd, ref->rank);
    return bearer && amb_generation_of(bearer) == ref->serial ? bearer : NULL;
}

bool amb_is_borne_by(const amb_character *character, const amb_character *other) {
    const amb_crowd *crowd = character->environment->crowd;
    for (size_t depth = 0; depth < amb_tallest_stack(crowd) && (character = amb_bearer_of(crowd, character));
         depth++)
        if (character == other) return true;
    return false;
}

bool amb_find_bearer(void *crowd, uint32_t rank, uint32_t serial, amb_object *object) {
    const amb_character *bearer = standable_at(crowd, rank);
    if (!bearer || amb_generation_of(bearer) != serial) return false;
    *object = amb_describe_bearer(bearer);
    return true;
}

static bool has_pose(const amb_character *bearer, const amb_pose *pose) {
    if (!bearer) return false;
    const amb_object object = amb_describe_bearer(bearer);
    return same_pose(&object.pose, pose);
}

/* The bearer may be restored later than its rider, so its slot counts unless another has the very pose. */
void amb_identify_bearer(const amb_crowd *crowd, const amb_character *rider, amb_object_ref *ref) {
    const amb_character *bearer = standable_at(crowd, ref->rank);
    for (size_t slot = 0; slot < crowd->slots.count && !has_pose(bearer, &ref->pose); slot++)
        if (has_pose(standable_at(crowd, slot), &ref->pose)) bearer = standable_at(crowd, slot);
    if (!bearer || bearer == rider) return;
    ref->id = bearer->object;
    ref->serial = amb_generation_of(bearer);
    ref->rank = amb_slot_of(bearer);
}
