/* What the things that stopped a move do to velocity. */
#include "controller/character/stages.h"

/* A ceiling faces down by more than this cosine. */
static const double ceiling_cosine = 0.5;

/* The planes that stopped the move, as limits on velocity. The solver stops a dynamic body at loose ones. */
static void list_limits(const amb_mover *mover, bool walking, bool yielding_too, amb_planes *limits) {
    const amb_contacts *blockers = &mover->blockers;
    limits->count = 0;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (!yielding_too && amb_is_loose(blocker)) continue;
        vec normal = blocker->normal;
        if (walking) {
            if (amb_in_zone(mover, blocker)) continue;
            normal = unit_or(flatten(normal, mover->probe.up), AMB_ZERO);
        }
        amb_add_plane(limits, normal,
                      walking ? 0 : lesser(dot(normal, amb_contact_velocity(&mover->probe, blocker)), 0));
    }
}

static void note_head_hit(const amb_mover *mover, amb_character *character, vec velocity) {
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        double speed = -dot(blocker->normal, velocity);
        if (amb_level_of(mover, blocker->normal) > -ceiling_cosine || speed <= 0) continue;
        amble_object object = amb_object_met(&mover->probe, blocker);
        amb_note_event(character,
                       (amb_note){AMBLE_EVENT_HIT_HEAD, object, blocker->point, blocker->normal, speed});
        return;
    }
}

/* A knock-back that another character stops is shared with it, once all have moved. */
static void note_strike(const amb_mover *mover, amb_character *character) {
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        double speed = -dot(blocker->normal, character->motion.knock);
        if (!amb_is_fence(blocker) || speed <= (character->struck ? length(character->strike) : 0)) continue;
        character->struck = amb_fence_of(&mover->probe, blocker)->character;
        character->strike = scale(blocker->normal, -speed);
    }
}

void amb_clip_velocity(const amb_mover *mover, amb_character *character) {
    amb_motion *motion = &character->motion;
    bool walking = motion->locomotion == AMBLE_WALKING, kinematic = character->input.mode == AMBLE_KINEMATIC;
    note_strike(mover, character);
    amb_planes limits;
    list_limits(mover, walking, false, &limits);
    motion->walk = amb_slide(&limits, motion->walk, 0);
    list_limits(mover, mover->grounded, kinematic, &limits);
    motion->knock = amb_slide(&limits, motion->knock, 0);
    if (mover->grounded) return;
    note_head_hit(mover, character, motion->fall);
    motion->fall = amb_slide(&limits, motion->fall, 0);
    if (!walking) return;
    motion->fall = along(motion->fall, motion->up, dot(motion->knock, motion->up));
    motion->knock = flatten(motion->knock, motion->up);
}

vec amb_real_velocity(const amb_mover *mover, const amb_character *character) {
    const amb_motion *motion = &character->motion;
    vec own;
    if (mover->grounded && character->plan.seconds > 0) {
        own = scale(along(mover->pace, motion->up, amb_rise(mover, mover->footing.face, mover->pace)),
                    1 / character->plan.seconds);
        /* The stride may have been measured on a flatter face than it ended on. */
        own = limit_length(own, length(add(character->plan.steered,
                                           character->landed ? motion->knock : character->plan.passive)));
        /* The belt's share is in the pace already. */
        own = add(own, character->landed ? motion->support.velocity
                                         : sub(motion->support.velocity, motion->support.belt));
    } else {
        amb_planes limits;
        list_limits(mover, motion->locomotion == AMBLE_WALKING, true, &limits);
        own =
            add(amb_slide(&limits, add(add(motion->walk, motion->resisted), motion->knock), 0), motion->fall);
    }
    return add(own, character->input.parent_velocity);
}
