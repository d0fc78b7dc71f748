#include "controller/character/conclude.h"

#include "controller/character/base.h"
#include "controller/character/clip.h"
#include "controller/character/dispatch.h"
#include "controller/character/jump.h"
#include "controller/character/velocity.h"

static void land(amb_character *character, vec velocity) {
    amb_motion *motion = &character->saved.motion;
    vec impact = sub(velocity, add(amb_frame_velocity_of(character), motion->underfoot.belt));
    if (!motion->placed)
        amb_note_ground_event(character, AMBLE_EVENT_LANDED, greater(-dot(impact, motion->up), 0));
    /* Braking, if it is limited, has to take up whatever the fall had sideways. */
    vec *walk = character->saved.input.drive == AMB_BY_MOMENTUM ? &motion->knockback : &motion->own_velocity;
    *walk = add(*walk, flatten(impact, motion->up));
    motion->sink_speed = dot(velocity, motion->up);
    motion->fall_velocity = AMB_ZERO;
    motion->air_jumps_used = 0;
    motion->air_time = motion->time_on_heads = 0;
    motion->jumping = motion->stepped_off = false;
}

static void take_ground_report(amb_motion *motion, const amb_outcome *outcome) {
    motion->ground_state = outcome->ground_state;
    motion->ground_found = outcome->ground_found;
    motion->ground_distance = outcome->ground_distance;
    motion->foot_lift = outcome->travel.foot_lift;
    if (outcome->ground_found)
        motion->ground = outcome->mover.ground;
    else if (!amb_is_loose_carrier(motion->underfoot.object.flags))
        motion->underfoot.object.id = 0;
}

static void update_ground(amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    const amb_travel *travel = &outcome->travel;
    amb_motion *motion = &character->saved.motion;
    const vec impact = add(travel->impact, amb_frame_velocity_of(character));
    if (travel->left_ground) {
        amb_leave_ground(character);
        motion->stepped_off = true;
        motion->fall_velocity = add(motion->fall_velocity, travel->fall_velocity);
    } else if (!mover->grounded) {
        motion->air_time += character->tick.seconds;
        motion->fall_velocity = travel->fall_velocity;
    }
    character->tick.landed = travel->landed;
    character->tick.last_ground_rise = dot(motion->underfoot.velocity, motion->up);
    take_ground_report(motion, outcome);
    amb_take_base(character, outcome);
    if (travel->landed) land(character, impact);
    if (mover->stair != 0) amb_note_ground_event(character, AMBLE_EVENT_STEPPED, mover->stair);
}

static void smooth_eye(amb_character *character, const amb_outcome *outcome) {
    amb_motion *motion = &character->saved.motion;
    double lag = motion->eye_lag - outcome->mover.risen - outcome->eye_jump,
           smoothing = character->config.settings.eye_smoothing;
    if (lag != 0) lag = smoothing > 0 ? lag * amble_exp(-character->tick.seconds / smoothing) : 0;
    double most = character->config.settings.height;
    motion->eye_lag =
        fabs(lag) > AMB_EYE_ARRIVED_SKINS * outcome->mover.probe.tolerance.skin ? clamp(lag, -most, most) : 0;
}

static void note_crush(amb_character *character, const amb_outcome *outcome) {
    const amb_contact *crush = &outcome->crush;
    if (outcome->crushed && !character->saved.motion.crushed)
        amb_note_event(character,
                       (amb_event){AMBLE_EVENT_CRUSHED, amb_object_of(&outcome->mover.probe, crush)->id,
                                   crush->point, crush->normal, -crush->gap, 0});
    character->saved.motion.crushed = outcome->crushed;
}

static void add_touch(const amb_mover *mover, amb_cache *cache, const amb_contact *contact) {
    if (cache->near_count == AMB_MAX_TOUCHES) return;
    const amb_separation_plane *separation =
        amb_is_separation(contact) ? amb_separation_of(&mover->probe, contact) : NULL;
    if (separation && !separation->close) return;
    cache->touches[cache->near_count++] = (amb_touch){
        amb_object_met(&mover->probe, contact),
        separation ? separation->character : mover->probe.nearby->sources.items[contact->source].character,
        contact->sub_shape,
        contact->flags,
        contact->point,
        contact->normal,
        amb_contact_velocity(&mover->probe, contact),
        contact->gap,
        amb_in_zone(mover, contact)};
}

static bool is_listed(const amb_mover *mover, const amb_cache *cache, const amb_contact *contact) {
    for (const amb_touch *touch = cache->touches; touch < cache->touches + cache->near_count; touch++)
        if (touch->object == amb_object_met(&mover->probe, contact) &&
            dot(touch->normal, contact->normal) > AMB_SIMILAR_NORMAL_COSINE)
            return true;
    return false;
}

/* What stopped a walker may not touch it afterwards: a beam over a step, or whatever a flat foot is lifted
 * away from. Only in the second case is a loose body listed, and so pushed. */
static void list_blockers(const amb_mover *mover, amb_cache *cache) {
    const uint32_t unlisted =
        AMB_OBJECT_CHARACTER | (mover->flat_foot && mover->ground.on_edge ? 0 : AMB_OBJECT_LOOSE);
    for (int i = 0; mover->grounded && i < mover->blockers.count; i++) {
        amb_contact blocker = mover->blockers.items[i];
        if (blocker.flags & unlisted || is_listed(mover, cache, &blocker)) continue;
        blocker.gap = greater(dot(blocker.normal, sub(mover->centre, blocker.point)) -
                                  amb_extent(&mover->probe, negate(blocker.normal)),
                              0);
        add_touch(mover, cache, &blocker);
    }
}

void amb_list_touches(const amb_mover *mover, amb_cache *cache, const amb_contacts *near) {
    const amb_contacts *around = &mover->around;
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    cache->near_count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        if (contact->gap <= tolerance->touch && !amb_is_hidden(around, contact, tolerance->slop))
            add_touch(mover, cache, contact);
    list_blockers(mover, cache);
    cache->touch_count = cache->near_count;
    for (const amb_contact *contact = near->items; contact < near->items + near->count; contact++)
        if (amb_is_loose(contact) && contact->gap > tolerance->touch && !is_listed(mover, cache, contact))
            add_touch(mover, cache, contact);
}

/* The step probe starts from the last ground, so the ground may go on changing under a still capsule. */
static bool stood_still(const amb_motion *motion, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    const amb_ground *now = &mover->ground, *before = &motion->ground;
    return mover->grounded && same(mover->centre, motion->centre) && mover->height == motion->height &&
           (!mover->probe.has_form || (same(mover->figure.facing, motion->figure.facing) &&
                                       mover->figure.pitch == motion->figure.pitch)) &&
           amb_same_shape(&mover->figure, &motion->figure) &&
           outcome->medium.submerged == motion->medium.submerged &&
           same(outcome->medium.ladder_normal, motion->medium.ladder_normal) &&
           outcome->travel.foot_lift == motion->foot_lift && same(now->normal, before->normal) &&
           same(now->tread, before->tread) && same(now->face, before->face);
}

static void update_cache(amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    amb_cache *cache = &character->cache;
    cache->surroundings_changed = false;
    /* A one-way surface may begin to hold a capsule that is not quite clear of it. */
    cache->may_overlap =
        mover->probe.tolerated_count > 0 || amb_deepest(&mover->around, mover->probe.tolerance.slop);
    cache->unchanged_ticks = stood_still(&character->saved.motion, outcome) ? cache->unchanged_ticks + 1 : 0;
    amb_list_touches(mover, cache, &outcome->near);
    cache->probed = mover->probed;
    if (!mover->probed) return;
    cache->probe_from = mover->probe_from;
    cache->probe_to = mover->probe_to;
}

/* Layers are asked again, so that a jump in the next tick finds those that apply where the move has ended. */
static void update_modes(amb_character *character, const amb_mode_states *states) {
    amb_mode_states *kept = &character->stack->states;
    const amb_mode_states before = *kept;
    *kept = *states;
    amb_update_layers(character, amb_asked_velocity(character, character->environment->seconds));
    if (memcmp(&before, kept, sizeof before) != 0) amb_mark_changed(character);
}

void amb_conclude(amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    amb_motion *motion = &character->saved.motion;
    AMB_ASSERT(!mover->probe.out_of_region);
    AMB_ASSERT(!mover->grounded || amb_mode_of(motion)->on_foot);
    const bool was_sliding = motion->ground_state == AMBLE_STEEP;
    update_cache(character, outcome);
    update_ground(character, outcome);
    motion->centre = mover->centre;
    motion->height = mover->height;
    motion->figure = mover->figure;
    /* A turn that `drive` has no room for is not made up later. */
    if (character->saved.input.drive == AMB_BY_HEADING) motion->facing = amb_heading(motion);
    motion->medium = outcome->medium;
    motion->placed = motion->pivoted = false;
    amb_copy_set(&character->tick.triggers, &outcome->triggers);
    if (mover->blockers.count) amb_clip_velocity(character, outcome, was_sliding);
    if (dot(motion->fall_velocity, motion->up) <= motion->jump_start_speed) motion->jumping = false;
    if (mover->ledges.count) motion->own_velocity = amb_slide(&mover->ledges, motion->own_velocity, 0);
    motion->velocity =
        sub(amb_real_velocity(character, outcome), mover->grounded ? outcome->held_back : AMB_ZERO);
    if (!motion->held.object.id) motion->velocity = amb_within_plane(character, motion->velocity);
    smooth_eye(character, outcome);
    note_crush(character, outcome);
    if (character->stack) update_modes(character, &outcome->states);
}

void amb_conclude_shove(amb_character *character, const amb_outcome *outcome) {
    const amb_mover *mover = &outcome->mover;
    amb_motion *motion = &character->saved.motion;
    const bool was_grounded = amb_is_grounded(motion);
    if (was_grounded && !mover->grounded) {
        amb_leave_ground(character);
        motion->stepped_off = true;
    }
    take_ground_report(motion, outcome);
    /* A shove does not change what holds one that is off the ground. */
    if (was_grounded)
        amb_take_base(character, outcome);
    else if (outcome->ground_found)
        amb_take_underfoot(mover, &motion->underfoot);
    motion->centre = mover->centre;
    amb_list_touches(mover, &character->cache, &outcome->near);
    /* It may have passed right through those that it met earlier in the tick. */
    for (int i = 0; i < outcome->triggers.count; i++)
        amb_add_to_set(&character->tick.triggers, outcome->triggers.items[i]);
    character->cache.may_overlap = true;
}
