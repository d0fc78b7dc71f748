#include "controller/character/clip.h"

/* A ceiling faces down by more than this cosine. */
static const double ceiling_cosine = 0.5;

/* The planes that stopped the move, as limits on velocity. The solver stops a dynamic body at loose ones. */
static void list_limits(const amb_mover *mover, bool on_foot, bool loose_too, amb_planes *limits) {
    const amb_contacts *blockers = &mover->blockers;
    limits->count = 0;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (!loose_too && amb_is_loose(blocker)) continue;
        vec normal = blocker->normal;
        if (on_foot) {
            if (amb_in_zone(mover, blocker)) continue;
            normal = unit_or(flatten(normal, mover->probe.up), AMB_ZERO);
        }
        amb_add_plane(limits, normal,
                      on_foot ? 0 : lesser(dot(normal, amb_contact_velocity(&mover->probe, blocker)), 0));
    }
}

static void note_head_hit(const amb_mover *mover, amb_character *character, vec velocity) {
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        double speed = -dot(blocker->normal, velocity);
        if (amb_along_up(mover, blocker->normal) > -ceiling_cosine || speed <= 0) continue;
        amble_object object = amb_object_met(&mover->probe, blocker);
        amb_note_event(character,
                       (amb_event){AMBLE_EVENT_HIT_HEAD, object, blocker->point, blocker->normal, speed});
        return;
    }
}

void amb_clip_velocity(amb_character *character, const amb_mover *mover) {
    amb_motion *motion = &character->saved.motion;
    bool on_foot = amb_mode_of(motion)->on_foot, kinematic = character->saved.input.mode == AMBLE_KINEMATIC;
    amb_planes limits;
    list_limits(mover, on_foot, false, &limits);
    motion->own_velocity = amb_slide(&limits, motion->own_velocity, 0);
    list_limits(mover, mover->grounded, kinematic, &limits);
    motion->knockback = amb_slide(&limits, motion->knockback, 0);
    if (mover->grounded) return;
    note_head_hit(mover, character, motion->fall_velocity);
    motion->fall_velocity = amb_slide(&limits, motion->fall_velocity, 0);
    if (!on_foot) return;
    motion->fall_velocity = along(motion->fall_velocity, motion->up, dot(motion->knockback, motion->up));
    motion->knockback = flatten(motion->knockback, motion->up);
}

vec amb_real_velocity(const amb_character *character, const amb_mover *mover) {
    const amb_motion *motion = &character->saved.motion;
    vec own;
    if (mover->grounded && character->tick.seconds > 0) {
        own = scale(along(mover->pace, motion->up, amb_rise(mover, mover->ground.face, mover->pace)),
                    1 / character->tick.seconds);
        /* The stride may have been measured on a flatter face than it ended on. */
        own = limit_length(
            own, length(add(character->tick.plan.steered,
                            character->tick.landed ? motion->knockback : character->tick.plan.passive)));
        /* The belt's share is in the pace already. */
        own = add(own, character->tick.landed ? motion->base.velocity
                                              : sub(motion->base.velocity, motion->base.belt));
    } else {
        amb_planes limits;
        list_limits(mover, amb_mode_of(motion)->on_foot, true, &limits);
        own = add(amb_slide(&limits,
                            add(add(motion->own_velocity, motion->resisted_velocity), motion->knockback), 0),
                  motion->fall_velocity);
    }
    return add(own, character->saved.input.parent_velocity);
}
