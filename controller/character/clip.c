#include "controller/character/clip.h"

/* A ceiling faces down by more than this cosine. */
static const double ceiling_cosine = 0.5;

/* At which a blocker comes at the base. Another character is taken to share the base, and nothing static
 * stops the parent's velocity. */
static double closing_speed(const amb_character *character, const amb_mover *mover,
                            const amb_contact *blocker) {
    if (amb_is_separation(blocker) ||
        amb_object_of(&mover->probe, blocker)->id == amb_base_of(&character->saved.motion)->object.id)
        return 0;
    if (!(blocker->flags & AMB_OBJECT_MOVABLE))
        return -dot(blocker->normal, amb_base_of(&character->saved.motion)->velocity);
    return dot(blocker->normal,
               sub(amb_contact_velocity(&mover->probe, blocker), amb_frame_velocity_of(character)));
}

/* The planes that stopped the move, as limits on the parts of the velocity that input and knock-backs give.
 * The solver stops a dynamic body at loose ones. */
static void list_limits(const amb_character *character, const amb_mover *mover, bool on_foot, bool loose_too,
                        amb_planes *limits) {
    const amb_contacts *blockers = &mover->blockers;
    limits->count = 0;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if ((!loose_too && amb_is_loose(blocker)) || (on_foot && amb_in_zone(mover, blocker))) continue;
        if (on_foot)
            amb_add_plane(limits, unit_or(flatten(blocker->normal, mover->probe.up), AMB_ZERO), 0);
        else
            amb_add_plane(limits, blocker->normal, lesser(closing_speed(character, mover, blocker), 0));
    }
}

/* What comes at a character in the air takes it along, as a floor or a ceiling at rest would stop it. A loose
 * body gives only a share of its momentum, which push.c and the solver work out. */
static vec clip_fall(const amb_character *character, const amb_outcome *outcome, bool loose_too) {
    const amb_mover *mover = &outcome->mover;
    const amb_contacts *blockers = &mover->blockers;
    amb_planes limits;
    limits.count = 0;
    double fastest = 0;
    vec fall = character->saved.motion.fall_velocity;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        if (!loose_too && amb_is_loose(blocker)) continue;
        /* A ceiling stops a rise as they meet. At the tick's end, it would hold the fall back by a tick. */
        const double speed =
            lesser(closing_speed(character, mover, blocker), amb_is_loose(blocker) ? 0 : INFINITY) +
            greater(dot(blocker->normal, outcome->travel.since_ceiling), 0);
        amb_add_plane(&limits, blocker->normal, speed);
        fastest = greater(fastest, speed);
        if (amb_is_stopping_ceiling(mover, blocker))
            fall =
                along(fall, mover->probe.up,
                      -greater(amb_along_up(mover, fall) - speed / amb_along_up(mover, blocker->normal), 0));
    }
    return amb_slide_mover(mover, &limits, fall, 2 * fastest);
}

static void note_head_hit(const amb_mover *mover, amb_character *character, vec velocity) {
    const amb_contacts *blockers = &mover->blockers;
    for (const amb_contact *blocker = blockers->items; blocker < blockers->items + blockers->count;
         blocker++) {
        double speed = closing_speed(character, mover, blocker) - dot(blocker->normal, velocity);
        if (amb_along_up(mover, blocker->normal) > -ceiling_cosine || speed <= 0) continue;
        amble_object object = amb_object_met(&mover->probe, blocker);
        amb_note_event(character,
                       (amb_event){AMBLE_EVENT_HIT_HEAD, object, blocker->point, blocker->normal, speed, 0});
        return;
    }
}

void amb_clip_velocity(amb_character *character, const amb_outcome *outcome, bool was_sliding) {
    const amb_mover *mover = &outcome->mover;
    amb_motion *motion = &character->saved.motion;
    bool on_foot = amb_mode_of(motion)->on_foot, kinematic = character->saved.input.mode == AMBLE_KINEMATIC;
    amb_planes limits;
    list_limits(character, mover, on_foot, false, &limits);
    motion->own_velocity = amb_slide_mover(mover, &limits, motion->own_velocity, 0);
    list_limits(character, mover, mover->grounded, kinematic, &limits);
    motion->knockback = amb_slide_mover(mover, &limits, motion->knockback, 0);
    if (mover->grounded) return;
    note_head_hit(mover, character, motion->fall_velocity);
    /* The solver has a tick in which to stop a fall on a loose body. It may not see them touch at all. */
    motion->fall_velocity = clip_fall(character, outcome, kinematic || was_sliding);
    if (!on_foot) return;
    motion->fall_velocity = along(motion->fall_velocity, motion->up, dot(motion->knockback, motion->up));
    motion->knockback = flatten(motion->knockback, motion->up);
}

vec amb_real_velocity(const amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    const amb_motion *motion = &character->saved.motion;
    vec own;
    if (mover->grounded && character->tick.seconds > 0) {
        own = scale(along(mover->pace, motion->up, amb_rise(mover, mover->ground.face, mover->pace)),
                    1 / character->tick.seconds);
        /* The stride may have been measured on a flatter face than it ended on. */
        own =
            limit_length(own, character->tick.landed
                                  ? outcome->travel.landing_pace / character->tick.seconds
                                  : length(add(character->tick.plan.steered, character->tick.plan.passive)));
        /* The belt's share is in the pace already. */
        if (character->tick.landed) own = add(own, motion->underfoot.belt);
    } else {
        amb_planes limits;
        list_limits(character, mover, amb_mode_of(motion)->on_foot, true, &limits);
        own = add(
            amb_slide_mover(mover, &limits,
                            add(add(motion->own_velocity, motion->resisted_velocity), motion->knockback), 0),
            motion->fall_velocity);
    }
    return add(own, amb_frame_velocity_of(character));
}
