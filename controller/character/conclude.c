/* Makes the outcome of a move the character's state. */
#include "controller/character/stages.h"

/* Bullet makes contacts with loose bodies from about this far, in metres. */
static const double loose_range = 0.05;
/* An eye that lags by less than this share of the skin has arrived. */
static const double eye_arrived = 0.01;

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
                          amb_below under) {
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
    amb_below under =
        mover->grounded ? (amb_below){AMBLE_WALKABLE, true, 0} : amb_look_below(mover, motion->locomotion);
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
    if (mover->blockers.count) amb_clip_velocity(mover, character);
    if (dot(motion->fall, motion->up) <= motion->jump_base) motion->jumping = false;
    if (mover->ledges.count) motion->walk = amb_slide(&mover->ledges, motion->walk, 0);
    motion->velocity =
        sub(amb_real_velocity(mover, character), mover->grounded ? travel->held_back : AMB_ZERO);
    smooth_eye(mover, character, travel);
    note_crush(mover, character, travel);
    amb_list_touches(mover, character, &near);
    amb_note_jam(mover, character);
    character->probed = mover->probed;
    if (!mover->probed) return;
    character->probe_from = mover->probe_from;
    character->probe_to = mover->probe_to;
}
