#include "controller/character/gather.h"

#include "controller/character/dispatch.h"

/* As shares of the radius: room for probes around the capsule, and more when gathering, to last a while. */
static const double probe_room = 0.5, spare_room = 0.5;
/* A region reaches ahead by this many ticks of travel, but by no more than this many radii. */
static const double lead_ticks = 16, longest_lead = 4;
/* And up and down by this many radii, which takes in most of a jump or a flight of stairs. */
static const double upright_lead = 2;
/* Still solids are few and small to copy, so among those alone a region has this many more radii all round.
 */
static const double room_among_solids = 1;
/* A region this many times the size that is needed, as a dash leaves behind, is given up. */
static const double oversize = 4;
/* To carry a character, a loose body needs this share of its mass, and to be this many of its radii wide. */
static const double least_carrier_mass = 0.1, least_carrier_width = 2;
/* With this many times its mass, one is a vehicle, in which a jump is no different from a walk. */
static const double vehicle_mass = 10;
enum { max_attempts_at_move = 24, few_solids = 8 };

static amb_aabb capsule_bounds(const amb_character *character, double margin) {
    const amb_motion *motion = &character->saved.motion;
    const amble_settings *settings = &character->config.settings;
    double below = greater(settings->step_height, settings->ground_range);
    return box_around(along(motion->centre, motion->up, -below),
                      along(add(motion->centre, amb_span(character)), motion->up, settings->step_height),
                      amb_girth(character) + settings->radius * margin);
}

static void list_bounds(const amb_character *character, amb_aabb region) {
    const amb_aabb bounds = box_union(region, amb_bounds_of(character));
    amb_bvh_move(&character->environment->character_bounds, amb_slot_of(character), &bounds);
}

bool amb_is_within_copy(const amb_character *character) {
    const amb_aabb bounds = amb_bounds_of(character);
    return character->cache.nearby.valid && box_holds(&character->cache.nearby.region, &bounds);
}

void amb_update_bounds(const amb_character *character) {
    const amb_nearby *nearby = &character->cache.nearby;
    if (!amb_is_within_copy(character))
        list_bounds(character, nearby->valid ? nearby->region : amb_bounds_of(character));
}

static bool copy_region(amb_character *character, amb_nearby *nearby, amb_aabb region) {
    amb_environment *environment = character->environment;
    if (nearby == &character->cache.nearby) {
        list_bounds(character, region);
        character->cache.surroundings_changed |= !nearby->valid;
    }
    const amble_settings *settings = &character->config.settings;
    const amb_gather_request request = {character->id,
                                        character->body,
                                        &character->config.ignored,
                                        least_carrier_mass * settings->mass,
                                        least_carrier_width * settings->radius,
                                        vehicle_mass * settings->mass,
                                        region,
                                        character->tick.ahead,
                                        character->saved.motion.up,
                                        length(amb_frame_velocity_of(character))};
    return amb_nearby_gather(nearby, environment, &request);
}

static vec within_strides(const amb_character *character, vec move) {
    return limit_length(move, AMB_MAX_STRIDES * character->config.settings.radius / 2);
}

static bool is_gathered_for(const amb_character *character, vec move) {
    amb_aabb needed = box_swept(capsule_bounds(character, probe_room), within_strides(character, move));
    const amb_aabb *region = &character->cache.nearby.region;
    return character->cache.nearby.valid && box_holds(region, &needed) &&
           largest_part(sub(region->high, region->low)) <
               oversize * largest_part(sub(needed.high, needed.low));
}

static bool holds_few_still_solids(const amb_nearby *nearby) {
    return nearby->solids.count <= few_solids && nearby->triangles.packed.count == 0 &&
           !nearby->has_queried && !(nearby->flags & (AMB_OBJECT_MOVABLE | AMB_OBJECT_SENSOR));
}

static bool gather_for(amb_character *character, vec move) {
    double radius = character->config.settings.radius;
    move = within_strides(character, move);
    /* What has just changed is likely to again, so then there is no point in looking ahead. */
    vec up = character->saved.motion.up, lead = AMB_ZERO;
    amb_aabb wanted = box_swept(capsule_bounds(character, probe_room + spare_room), move);
    if (character->cache.nearby.valid) {
        lead = limit_length(scale(flatten(move, up), lead_ticks), longest_lead * radius);
        wanted =
            box_swept(box_swept(wanted, scale(up, -upright_lead * radius)), scale(up, upright_lead * radius));
        if (holds_few_still_solids(&character->cache.nearby))
            wanted = box_around(wanted.low, wanted.high, room_among_solids * radius);
    }
    return copy_region(character, &character->cache.nearby, box_swept(wanted, lead));
}

bool amb_needs_gather(const amb_character *character) {
    return !is_gathered_for(character, amb_planned_move(character));
}

void amb_gather_for_plan(amb_character *character) {
    if (amb_needs_gather(character)) gather_for(character, amb_planned_move(character));
}

void amb_refresh_nearby(amb_character *character) {
    if (!character->cache.nearby.valid)
        gather_for(character, scale(character->saved.motion.velocity, character->tick.seconds));
}

bool amb_gather_for_attempt(amb_character *character, amb_nearby *nearby, int attempt,
                            const amb_probe *last) {
    const bool own = nearby == &character->cache.nearby;
    if (attempt == 0)
        return own ? nearby->valid || gather_for(character, AMB_ZERO)
                   : copy_region(character, nearby, capsule_bounds(character, probe_room));
    AMB_ASSERT(last->out_of_region);
    amb_aabb needed = last->needed;
    if (attempt == max_attempts_at_move || !is_sane_vec(sub(needed.high, needed.low))) return false;
    /* A query that starts elsewhere has no use for what is here. Otherwise the margin doubles each time. */
    bool elsewhere = attempt == 1 && !own && !boxes_meet(&needed, &nearby->region);
    needed = box_around(needed.low, needed.high,
                        ldexp(character->config.settings.radius * spare_room, attempt - 1));
    return copy_region(character, nearby, elsewhere ? needed : box_union(nearby->region, needed));
}

void amb_begin_mover(const amb_character *character, const amb_nearby *nearby, amb_mover *mover) {
    AMB_ASSERT(nearby->valid);
    const amb_motion *motion = &character->saved.motion;
    amb_probe *probe = &mover->probe;
    probe->environment = character->environment;
    probe->nearby = nearby;
    probe->tolerance = character->environment->tolerance;
    probe->up = motion->up;
    probe->radius = character->config.settings.radius + probe->tolerance.skin;
    probe->slope_cosine = character->config.slope_cosine;
    probe->dynamic = character->saved.input.mode == AMBLE_DYNAMIC;
    probe->separations = character->tick.separations.memory;
    probe->separation_count = nearby == &character->cache.nearby ? character->tick.separation_count : 0;
    probe->only_source = probe->skipped_source = AMB_NO_SOURCE;
    probe->skipped_flags = 0;
    probe->vehicle = motion->underfoot.object.flags & AMB_OBJECT_HEAVY ? motion->underfoot.object.id : 0;
    probe->came_from = motion->placed ? NULL : &motion->centre;
    probe->pivoted = motion->pivoted;
    probe->seconds = character->tick.seconds;
    probe->start = motion->centre;
    probe->tolerated_count = 0;
    probe->out_of_region = false;
    mover->settings = &character->config.settings;
    mover->lent = &character->config.lent;
    amb_set_shape(mover, &motion->figure, motion->height);
    mover->slope_tangent = character->config.slope_tangent;
    /* Nobody steps off a cliff to give way. */
    mover->stays_on_ledges = mover->settings->stay_on_ledges || character->saved.detour.urgency > 0;
    mover->plane_normal =
        is_zero(character->saved.input.plane_normal) ? NULL : &character->saved.input.plane_normal;
    mover->flat_foot = amb_has_flat_foot(character);
    mover->hits = NULL;
    mover->centre = motion->centre;
    mover->steered = motion->own_velocity;
    mover->grounded = amb_is_grounded(motion);
    mover->ground = motion->ground;
    mover->ground.source = AMB_NO_SOURCE;
    mover->pace = AMB_ZERO;
    mover->risen = mover->stair = mover->since_ceiling = 0;
    mover->probed = mover->around_known = false;
    mover->blockers.count = mover->ledges.count = 0;
}
