/* The end of a move: senses what is around, and makes the outcome the character's state. */
#include "controller/tick/stages.h"

/* Bullet makes contacts with loose bodies from about this far, in metres. */
static const double loose_range = 0.05;
/* A ceiling faces down by more than this cosine. */
static const double ceiling_cosine = 0.5;
/* An eye that lags by less than this share of the skin has arrived. */
static const double eye_arrived = 0.01;

typedef struct below {
    amble_ground_state state;
    bool found;
    double distance;
} below;

static const amb_contact *flattest_touched(const amb_mover *mover) {
    const amb_contacts *contacts = &mover->around;
    const amb_contact *best = NULL;
    for (const amb_contact *contact = contacts->items; contact < contacts->items + contacts->count; contact++)
        if (contact->gap <= mover->probe.tolerance.touch &&
            amb_level_of(mover, contact->normal) > (best ? amb_level_of(mover, best->normal) : AMB_LEVEL) &&
            (contact->flat || !amb_is_hidden(contacts, contact, mover->probe.tolerance.slop)))
            best = contact;
    return best;
}

/* For a capsule without support. Leaves what it finds in the mover's footing. */
static below look_below(amb_mover *mover, amble_locomotion locomotion) {
    if (locomotion == AMBLE_NO_CLIP) return (below){AMBLE_AIR, false, 0};
    const amb_contact *touched = flattest_touched(mover);
    if (touched && !amb_in_zone(mover, touched)) {
        amb_footing_from(touched, &mover->footing);
        amb_find_faces(mover, &mover->footing);
        return (below){AMBLE_STEEP, true, 0};
    }
    amb_contact hit;
    double range = mover->settings->ground_range;
    double share = amb_probe_sweep(&mover->probe, mover->centre, scale(mover->probe.up, -range), NULL, &hit);
    if (share >= 1) return (below){AMBLE_AIR, false, 0};
    amb_footing_from(&hit, &mover->footing);
    mover->footing.on_edge = false;
    return (below){AMBLE_AIR, true, share * range};
}

static amble_object object_met(const amb_probe *probe, const amb_contact *contact) {
    return amb_is_fence(contact) ? amb_fence_of(probe, contact)->object : amb_object_of(probe, contact)->id;
}

static void add_touch(const amb_mover *mover, amb_character *character, const amb_contact *contact) {
    if (character->near_count == AMB_MAX_TOUCHES) return;
    const amb_fence *fence = amb_is_fence(contact) ? amb_fence_of(&mover->probe, contact) : NULL;
    if (fence && !fence->close) return;
    character->touches[character->near_count++] =
        (amb_touch){object_met(&mover->probe, contact),
                    fence ? fence->character : mover->probe.nearby->sources.items[contact->source].character,
                    contact->sub_shape,
                    contact->flags,
                    contact->point,
                    contact->normal,
                    amb_contact_velocity(&mover->probe, contact),
                    contact->gap};
}

static void list_touches(const amb_mover *mover, amb_character *character, const amb_contacts *near) {
    const amb_contacts *around = &mover->around;
    const amb_tolerances *tolerance = &mover->probe.tolerance;
    character->near_count = 0;
    for (const amb_contact *contact = around->items; contact < around->items + around->count; contact++)
        if (contact->gap <= tolerance->touch && !amb_is_hidden(around, contact, tolerance->slop))
            add_touch(mover, character, contact);
    character->touch_count = character->near_count;
    for (const amb_contact *contact = near->items; contact < near->items + near->count; contact++)
        if (amb_is_loose(contact) && contact->gap > tolerance->touch) add_touch(mover, character, contact);
}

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
        amble_object object = object_met(&mover->probe, blocker);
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

static void clip_velocity(const amb_mover *mover, amb_character *character) {
    amb_motion *motion = &character->motion;
    bool walking = motion->locomotion == AMBLE_WALKING, kinematic = character->input.mode == AMBLE_KINEMATIC;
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

static vec real_velocity(const amb_mover *mover, const amb_character *character) {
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

static void land(amb_character *character, const amb_travel *travel) {
    amb_motion *motion = &character->motion;
    vec impact = sub(travel->impact, motion->support.velocity);
    if (!motion->placed)
        amb_note_ground_event(character, AMBLE_EVENT_LANDED, greater(-dot(impact, motion->up), 0));
    /* Braking, if it is limited, has to take up whatever the fall had sideways. */
    motion->walk = add(motion->walk, flatten(impact, motion->up));
    motion->sink = dot(travel->impact, motion->up);
    motion->fall = AMB_ZERO;
    motion->air_jumps_used = 0;
    motion->air_time = 0;
    motion->jumping = motion->stepped_off = false;
}

static void update_ground(const amb_mover *mover, amb_character *character, const amb_travel *travel,
                          below under) {
    amb_motion *motion = &character->motion;
    if (travel->left_ground) {
        amb_leave_ground(character);
        motion->stepped_off = true;
    } else if (!mover->grounded) {
        motion->air_time += character->plan.seconds;
    }
    motion->fall = travel->fall;
    motion->ground_state = under.state;
    motion->ground_found = under.found;
    motion->ground_distance = under.distance;
    motion->hover = travel->hover;
    character->landed = travel->landed;
    if (!mover->grounded || travel->landed) motion->support.object = 0;
    if (under.found) {
        motion->footing = mover->footing;
        /* Where no stride could be taken the footing is the old one, and its source is an old index. */
        if (mover->footing.source != AMB_NO_SOURCE) amb_take_support(mover, &motion->support);
    }
    if (travel->landed) land(character, travel);
    if (mover->stair != 0) amb_note_ground_event(character, AMBLE_EVENT_STEPPED, mover->stair);
}

static void smooth_eye(const amb_mover *mover, amb_character *character, const amb_travel *travel) {
    amb_motion *motion = &character->motion;
    double lag = motion->eye_lag - mover->risen - travel->eye_jump,
           smoothing = character->settings.eye_smoothing;
    if (lag != 0) lag = smoothing > 0 ? lag * exp(-character->plan.seconds / smoothing) : 0;
    double most = character->settings.height;
    motion->eye_lag = fabs(lag) > eye_arrived * mover->probe.tolerance.skin ? clamp(lag, -most, most) : 0;
}

static void note_crush(const amb_mover *mover, amb_character *character, const amb_travel *travel) {
    const amb_contact *crush = &travel->crush;
    if (travel->crushed && !character->motion.crushed)
        amb_note_event(character, (amb_note){AMBLE_EVENT_CRUSHED, amb_object_of(&mover->probe, crush)->id,
                                             crush->point, crush->normal, -crush->gap});
    character->motion.crushed = travel->crushed;
}

/* The step probe starts from the last footing, so a footing may go on changing under a still capsule. */
static bool same_footing(const amb_footing *a, const amb_footing *b) {
    return same(a->normal, b->normal) && same(a->tread, b->tread) && same(a->face, b->face);
}

void amb_conclude(amb_mover *mover, amb_character *character, const amb_travel *travel) {
    amb_motion *motion = &character->motion;
    amb_probe *probe = &mover->probe;
    amb_look_around(mover);
    below under = mover->grounded ? (below){AMBLE_WALKABLE, true, 0} : look_below(mover, motion->locomotion);
    amb_contacts near;
    near.count = 0;
    amb_medium medium = {0};
    character->sensors.count = 0;
    if (motion->locomotion != AMBLE_NO_CLIP) {
        if (probe->nearby->flags & AMB_OBJECT_LOOSE)
            amb_probe_contacts(probe, mover->centre, loose_range * probe->tolerance.metre, &near);
        if (probe->nearby->flags & AMB_OBJECT_SENSOR)
            amb_sense_medium(mover, character, &medium, &character->sensors);
    }
    if (probe->escaped) return;

    bool stayed = same(mover->centre, motion->centre) && mover->height == motion->height &&
                  same_footing(&mover->footing, &motion->footing) && travel->hover == motion->hover;
    update_ground(mover, character, travel, under);
    motion->centre = mover->centre;
    motion->height = mover->height;
    motion->medium = medium;
    motion->placed = false;
    motion->cramped = probe->excuse_count > 0;
    motion->calm_ticks =
        stayed && mover->grounded ? motion->calm_ticks + (motion->calm_ticks < AMB_CALM_TICKS) : 0;
    character->struck = 0;
    if (mover->blockers.count) {
        note_strike(mover, character);
        clip_velocity(mover, character);
    }
    if (dot(motion->fall, motion->up) <= motion->jump_base) motion->jumping = false;
    if (mover->ledges.count) motion->walk = amb_slide(&mover->ledges, motion->walk, 0);
    motion->velocity = sub(real_velocity(mover, character), mover->grounded ? travel->held_back : AMB_ZERO);
    smooth_eye(mover, character, travel);
    note_crush(mover, character, travel);
    list_touches(mover, character, &near);
    amb_note_jam(mover, character);
    character->probed = mover->probed;
    if (!mover->probed) return;
    character->probe_from = mover->probe_from;
    character->probe_to = mover->probe_to;
}
