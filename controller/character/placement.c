#include "controller/character/placement.h"

#include "controller/character/base.h"
#include "controller/character/dispatch.h"

/* Turned further than this cosine's angle at once, the capsule has to find its ground anew. */
static const double gentle_turn = 0.9;

void amb_place(amb_character *character, vec centre) {
    amb_motion *motion = &character->saved.motion;
    amb_interrupt_modes(character);
    /* It keeps the velocity that it has in the air, but not its ground's. */
    const vec frame_velocity = amb_frame_velocity_of(character);
    const bool was_grounded = amb_is_grounded(motion);
    motion->centre = centre;
    motion->ground_state = AMBLE_AIR;
    motion->ground_found = motion->stepped_off = false;
    motion->placed = true;
    if (amb_turns(&motion->figure)) motion->figure.facing = motion->facing;
    motion->figure.pitch = 0;
    motion->pivoted = false;
    motion->foot_lift = motion->eye_lag = motion->time_on_heads = 0;
    motion->base = (amb_base){0};
    motion->underfoot = (amb_underfoot){0};
    if (!was_grounded) amb_rebase(character, frame_velocity);
    character->cache.touch_count = character->cache.near_count = 0;
    character->cache.previous_pose = amb_sample_pose(character);
    character->saved.blocker_count = 0;
    amb_mark_changed(character);
    amb_invalidate_nearby(character);
}

static vec relevel(vec velocity, vec up) {
    return is_zero(velocity) ? velocity : scale(square_to(velocity, up), length(velocity));
}

void amb_turn_up(amb_character *character, vec up) {
    amb_motion *motion = &character->saved.motion;
    if (same(up, motion->up)) return;
    bool gentle = dot(up, motion->up) >= gentle_turn;
    motion->up = up;
    motion->facing = square_to(motion->facing, up);
    if (amb_turns(&motion->figure)) motion->figure.facing = square_to(motion->figure.facing, up);
    vec *plane_normal = &character->saved.input.plane_normal;
    if (!is_zero(*plane_normal)) *plane_normal = square_to(*plane_normal, up);
    character->cache.may_overlap = true;
    amb_mark_changed(character);
    if (gentle && amb_mode_of(motion)->on_foot) {
        motion->own_velocity = relevel(motion->own_velocity, up);
        motion->knockback = relevel(motion->knockback, up);
    } else if (!gentle) {
        motion->external_change = add(motion->external_change, motion->knockback);
        motion->own_velocity = motion->resisted_velocity = motion->knockback = AMB_ZERO;
        const bool pivoted = motion->pivoted || !motion->placed;
        amb_place(character, motion->centre);
        motion->pivoted = pivoted;
    }
}

void amb_apply_settings(amb_character *character, const amble_settings *settings) {
    amb_motion *motion = &character->saved.motion;
    double widening = settings->radius - character->config.settings.radius;
    character->config.settings = *settings;
    character->environment->has_pushers |= settings->pushes_characters;
    character->environment->has_bearers |= settings->standable;
    double height = clamp(motion->height, amb_possible_height(character, motion->figure.shape, 0),
                          amb_wanted_height(character)),
           shrinking = motion->height - height;
    bool keep_head = character->saved.input.anchor == AMBLE_ANCHOR_HEAD_IN_AIR && !amb_is_grounded(motion) &&
                     shrinking > 0;
    motion->centre = along(motion->centre, motion->up, widening + (keep_head ? shrinking : 0));
    if (!keep_head && settings->eye_smoothing > 0) motion->eye_lag += shrinking;
    motion->height = height;
    character->cache.may_overlap = true;
    character->config.slope_cosine = amb_slope_cosine(settings->slope_limit);
    character->config.slope_tangent = amble_tan(settings->slope_limit * AMB_RADIANS_PER_DEGREE);
    amb_mark_changed(character);
    amb_invalidate_nearby(character);
}

vec amb_up_against(vec gravity, vec up) {
    vec opposite = unit_or(negate(gravity), up);
    return largest_part(absolute(sub(opposite, up))) < AMB_GRAVITY_ROUNDING ? up : opposite;
}

void amb_follow_gravity(amb_character *character) {
    vec gravity = amb_gravity_of(character);
    if (same(gravity, character->cache.gravity) && !character->saved.motion.placed) return;
    character->cache.gravity = gravity;
    amb_mark_changed(character);
    if (!character->saved.input.fixed_up)
        amb_turn_up(character, amb_up_against(gravity, character->saved.motion.up));
}
