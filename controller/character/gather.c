/* Chooses the region to copy. It is a guess: a move that asks beyond it is run again on a larger one. */
#include "controller/character/stages.h"

/* As shares of the radius: room for probes around the capsule, and more when gathering, to last a while. */
static const double probe_room = 0.5, spare_room = 0.5;
/* A region reaches ahead by this many ticks of travel, but by no more than this many radii. */
static const double lead_ticks = 16, longest_lead = 4;
/* And up and down by this many radii, which takes in most of a jump or a flight of stairs. */
static const double upright_lead = 2;
/* A region this many times the size that is needed, as a dash leaves behind, is given up. */
static const double oversize = 4;
enum { max_regathers = 24 };

static amb_aabb capsule_bounds(const amb_character *character, double margin) {
    const amb_motion *motion = &character->motion;
    const amble_settings *settings = &character->settings;
    double below = greater(settings->step_height, settings->ground_range);
    return box_around(along(motion->centre, motion->up, -below),
                      along(add(motion->centre, amb_span(character)), motion->up, settings->step_height),
                      settings->radius * (1 + margin));
}

static bool gather(amble_world *world, amb_character *character, amb_nearby *nearby, amb_aabb region) {
    bool own = nearby == &character->nearby;
    if (own) {
        vec size = sub(region.high, region.low);
        world->crowd.widest_region = greater(world->crowd.widest_region, largest_part(size));
        character->motion.cramped |= !nearby->valid;
    }
    return amb_nearby_gather(nearby, world, character, region);
}

static vec within_strides(const amb_character *character, vec move) {
    return limit_length(move, AMB_MAX_STRIDES * character->settings.radius / 2);
}

bool amb_is_gathered_for(const amb_character *character, vec move) {
    amb_aabb needed = box_swept(capsule_bounds(character, probe_room), within_strides(character, move));
    const amb_aabb *region = &character->nearby.region;
    return character->nearby.valid && box_holds(region, &needed) &&
           largest_part(sub(region->high, region->low)) <
               oversize * largest_part(sub(needed.high, needed.low));
}

bool amb_gather_for(amble_world *world, amb_character *character, vec move) {
    if (amb_is_gathered_for(character, move)) return true;
    double radius = character->settings.radius;
    move = within_strides(character, move);
    /* What has just changed is likely to again, so then there is no point in looking ahead. */
    vec up = character->motion.up, lead = AMB_ZERO;
    amb_aabb wanted = box_swept(capsule_bounds(character, probe_room + spare_room), move);
    if (character->nearby.valid) {
        lead = limit_length(scale(flatten(move, up), lead_ticks), longest_lead * radius);
        wanted =
            box_swept(box_swept(wanted, scale(up, -upright_lead * radius)), scale(up, upright_lead * radius));
    }
    return gather(world, character, &character->nearby, box_swept(wanted, lead));
}

void amb_begin_mover(const amble_world *world, const amb_character *character, const amb_nearby *nearby,
                     amb_mover *mover) {
    const amb_motion *motion = &character->motion;
    amb_probe *probe = &mover->probe;
    probe->world = world;
    probe->nearby = nearby;
    probe->tolerance = world->tolerance;
    probe->up = motion->up;
    probe->span = amb_span(character);
    probe->radius = character->settings.radius + world->tolerance.skin;
    probe->min_up = character->min_up;
    probe->dynamic = character->input.mode == AMBLE_DYNAMIC;
    probe->fences = character->fences.memory;
    probe->fence_count = nearby == &character->nearby ? character->fence_count : 0;
    probe->only_source = probe->skipped_source = AMB_NO_SOURCE;
    probe->came_from = motion->placed ? NULL : &motion->centre;
    probe->seconds = character->plan.seconds;
    probe->start = motion->centre;
    probe->excuse_count = 0;
    probe->escaped = false;
    probe->wear = (amb_wear){{0}};
    mover->settings = &character->settings;
    mover->height = motion->height;
    mover->max_slope = character->max_slope;
    mover->centre = motion->centre;
    mover->grounded = amb_is_grounded(motion);
    mover->world_changed = motion->cramped || nearby != &character->nearby;
    mover->footing = motion->footing;
    mover->footing.source = AMB_NO_SOURCE;
    mover->pace = AMB_ZERO;
    mover->risen = mover->stair = 0;
    mover->probed = mover->around_known = false;
    mover->blockers.count = mover->ledges.count = 0;
}

bool amb_run_job(amble_world *world, amb_character *character, amb_nearby *nearby, amb_job *job,
                 void *context) {
    bool own = nearby == &character->nearby;
    bool gathered = own ? nearby->valid || amb_gather_for(world, character, AMB_ZERO)
                        : gather(world, character, nearby, capsule_bounds(character, probe_room));
    for (int attempt = 0; gathered && attempt < max_regathers; attempt++) {
        amb_mover mover;
        amb_begin_mover(world, character, nearby, &mover);
        job(&mover, character, context);
        if (!mover.probe.escaped) return true;
        amb_aabb needed = mover.probe.needed;
        if (!is_sane_vec(sub(needed.high, needed.low))) break;
        /* A job that starts elsewhere has no use for what is here. Otherwise the margin doubles each time. */
        bool elsewhere = attempt == 0 && !own && !boxes_meet(&needed, &nearby->region);
        needed = box_around(needed.low, needed.high, ldexp(character->settings.radius * spare_room, attempt));
        gathered = gather(world, character, nearby, elsewhere ? needed : box_union(nearby->region, needed));
    }
    return false;
}

void amb_move_here(amble_world *world, amb_character *character, amb_nearby *nearby) {
    if (amb_run_job(world, character, nearby, amb_move, NULL)) return;
    world->stats.starved_moves++;
    character->near_count = character->touch_count = 0;
}
