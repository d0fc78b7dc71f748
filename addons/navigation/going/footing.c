/* What a walker asks of the world about ground and walls, when it is off its route. */
#include "addons/navigation/going/walker.h"

/* A wall stops a walker when it faces within this cosine of straight against it. */
static const double walled_cosine = 0.5;
/* A capsule meets a wall over this many radii up. */
static const double flank_radii = 0.9;
/* Within this many radii of ground that it has found, a walker can at worst overhang an edge a little. */
static const double sounded_radii = 0.75;
/* A trial walk goes in strides of this many radii, each of which may end this share of itself astray. */
static const double stride_radii = 1.5, astray_share = 0.1;
/* One that makes this share of its stride is sliding round what it has met. */
static const double sliding_share = 0.15;
/* A loose body that is further off than this many radii may yet be pushed aside. */
static const double jammed_radii = 3;
/* A blockage closes this many radii around the point that was met. */
static const double blockage_radii = 1.25;

static bool ray_hits(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                     amble_vec3 span) {
    AMBLE_SIZED(amble_contact, hit);
    return amble_character_ray(navigator->world, walker->id, from, span, &hit).code == AMBLE_OK;
}

static bool has_ground_near(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 point,
                            double range) {
    const amble_vec3 up = walker->senses.up;
    return ray_hits(navigator, walker, amble_along(point, up, range), amble_scale(up, -2 * range));
}

bool amb_has_footing(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 feet) {
    return has_ground_near(navigator, walker, feet, walker->senses.step_height + walker->senses.radius / 2);
}

bool amb_has_floor_between(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                           amble_vec3 to, double interval) {
    const double most_soundings = 10000;
    const amb_senses *senses = &walker->senses;
    const amble_vec3 way = amb_level_offset(walker, from, to);
    const double range = senses->step_height + interval;
    const int count = (int)amble_min(amble_length(way) / interval, most_soundings);
    const amble_vec3 stride = amble_scale(amble_unit(way), interval);
    AMBLE_SIZED(amble_contact, hit);
    hit.point = from;
    for (int i = 0; i < count; i++) {
        const amble_vec3 above = amble_along(amble_add(hit.point, stride), senses->up, range);
        if (amble_character_ray(navigator->world, walker->id, above, amble_scale(senses->up, -2 * range),
                                &hit)
                .code != AMBLE_OK)
            return false;
    }
    return true;
}

bool amb_leads_off_edge(const amble_navigator *navigator, amb_walker *walker, amble_vec3 velocity) {
    const amb_senses *senses = &walker->senses;
    const amble_vec3 heading = amble_unit(velocity);
    const double speed = amble_length(velocity), present = amble_max(amble_dot(senses->velocity, heading), 0);
    if (speed == 0) return false;
    const double stopping = senses->braking > 0 ? present * present / (2 * senses->braking) : 0;
    const double distance = senses->radius / 2 + speed * AMB_DECISION_SECONDS + stopping;
    const amble_vec3 span = amble_scale(heading, distance);
    const amble_vec3 point = amble_add(senses->feet, span);
    amb_journey *journey = &walker->journey;
    if (journey->has_sounded &&
        amble_length(amble_sub(point, journey->sounded)) < sounded_radii * senses->radius)
        return false;
    /* The ground may slope by as much as it goes along. */
    if (has_ground_near(navigator, walker, point, senses->step_height + distance)) {
        journey->sounded = point;
        journey->has_sounded = true;
        return false;
    }
    /* There is often no floor behind a wall. */
    return !ray_hits(navigator, walker, walker->disc->centre, span);
}

amb_walls amb_find_walls(const amble_navigator *navigator, const amb_walker *walker) {
    amb_walls walls = {.count = 0};
    if (walker->senses.grounded && walker->senses.contact_count == 1) return walls;
    for (uint32_t i = 0; i < walker->senses.contact_count && walls.count < AMB_MAX_WALLS; i++) {
        AMBLE_SIZED(amble_contact, contact);
        if (amble_character_get_contact(navigator->world, walker->id, i, &contact).code != AMBLE_OK ||
            contact.character || contact.walkable || !contact.firm)
            continue;
        const amble_vec3 normal = amble_flatten(contact.normal, walker->senses.up);
        const double rise = amble_dot(amble_sub(contact.point, walker->senses.feet), walker->senses.up);
        /* What it meets lower down may be a step. */
        if (amble_length(normal) > walled_cosine &&
            rise > amble_min(walker->senses.step_height, flank_radii * walker->senses.radius))
            walls.normals[walls.count++] = amble_unit(normal);
    }
    return walls;
}

bool amb_is_walled(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 heading) {
    for (uint32_t i = 0; i < walker->senses.contact_count; i++) {
        AMBLE_SIZED(amble_contact, contact);
        if (amble_character_get_contact(navigator->world, walker->id, i, &contact).code == AMBLE_OK &&
            !contact.character && !contact.walkable && amble_dot(contact.normal, heading) < -walled_cosine)
            return true;
    }
    return false;
}

bool amb_passes_through(const amble_navigator *navigator, const amb_walker *walker, const amb_disc *other) {
    const amble_vec3 centre = walker->disc->centre;
    return other->order < AMB_FIRST_OBSTACLE_ORDER &&
           !ray_hits(navigator, walker, centre, amble_sub(other->centre, centre));
}

typedef struct trial_walk {
    amble_vec3 end;
    bool stopped, fell;
    amble_contact hit; /* what last turned it aside, if it has an object */
} trial_walk;

/* It is stopped by a stride that takes it under `least_gain` of its length nearer. */
static trial_walk try_walk(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                           amble_vec3 to, double least_gain) {
    const int most_strides = 10000;
    const double radius = walker->senses.radius;
    trial_walk walk = {.end = from};
    amble_vec3 way = amb_level_offset(walker, from, to);
    for (int i = 0;
         i < most_strides && amble_length(way) > astray_share * radius && !walk.stopped && !walk.fell; i++) {
        const double left = amble_length(way), stride = amble_min(left, stride_radii * radius);
        amble_contact hits[4];
        size_t count = 0;
        hits->size = sizeof *hits;
        walk.stopped =
            amble_character_slide(navigator->world, walker->id, walk.end, amble_scale(way, stride / left),
                                  true, &walk.end, hits, sizeof hits / sizeof *hits, &count)
                .code != AMBLE_OK;
        way = amb_level_offset(walker, walk.end, to);
        walk.stopped |= left - amble_length(way) < least_gain * stride;
        for (size_t j = 0; j < count; j++)
            if (!hits[j].walkable) walk.hit = hits[j];
        walk.fell = !amb_has_footing(navigator, walker, walk.end);
    }
    return walk;
}

bool amb_can_walk(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                  amble_vec3 displacement, amble_vec3 *end) {
    const trial_walk walk =
        try_walk(navigator, walker, from, amble_add(from, displacement), 1 - astray_share);
    *end = walk.end;
    return !walk.stopped && !walk.fell;
}

void amb_shift_freely(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 displacement,
                      amble_vec3 *feet) {
    const trial_walk walk =
        try_walk(navigator, walker, *feet, amble_along(*feet, displacement, 2), 1 - astray_share);
    const amble_vec3 way = amble_sub(walk.end, *feet), direction = amble_unit(displacement);
    if (!walk.fell && fabs(amble_dot(way, walker->senses.up)) <= walker->senses.step_height)
        *feet = amble_along(*feet, direction, amble_max(amble_dot(way, direction), 0) / 2);
}

static bool will_stay(const amble_navigator *navigator, const amb_walker *walker, const amble_contact *hit) {
    amb_walker *other = NULL;
    /* It will arrive beside one who stands on its goal. */
    if (hit->character &&
        amble_length(amb_level_offset(walker, walker->journey.goal, hit->point)) < 2 * walker->senses.radius)
        return false;
    if (hit->character)
        return amb_find_walker(navigator, hit->character, &other).code != AMBLE_OK ||
               (other->disc && other->disc->kind == AMB_DISC_FIRM && !other->journey.travelling);
    if (amble_length(amb_level_offset(walker, walker->senses.feet, hit->point)) <=
        jammed_radii * walker->senses.radius)
        return true;
    return hit->firm && amble_length(hit->velocity) == 0;
}

bool amb_find_blockage(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                       amble_vec3 to, amble_place *place) {
    const trial_walk walk = try_walk(navigator, walker, from, to, sliding_share);
    if (!walk.stopped || !walk.hit.object || !will_stay(navigator, walker, &walk.hit)) return false;
    *place = (amble_place){amble_add(walk.end, amb_level_offset(walker, walk.end, walk.hit.point)),
                           blockage_radii * walker->senses.radius};
    return true;
}

typedef struct beeline {
    const amb_walker *walker;
    amble_vec3 direction;
    double length, covered;
    int strides;
    bool has_arrived;
} beeline;

/* Each tick is a stride of one radius. */
static bool steer_beeline(void *user, const amble_state *character, amble_controls *controls) {
    beeline *line = user;
    const amb_senses *senses = &line->walker->senses;
    const amble_vec3 way = amb_level_offset(line->walker, senses->feet, character->position);
    const double covered = amble_dot(way, line->direction), left = line->length - covered;
    const double tolerance = astray_share * senses->radius;
    if (line->strides++ > 0) {
        if (character->ground.state != AMBLE_WALKABLE || character->locomotion != AMBLE_WALKING ||
            amble_length(amble_flatten(way, line->direction)) > tolerance)
            return false;
        line->has_arrived = left <= tolerance;
        if (line->has_arrived || covered - line->covered < tolerance / 2) return false;
    }
    line->covered = covered;
    controls->move = amble_scale(line->direction, senses->speed * amble_min(left / senses->radius, 1));
    return true;
}

bool amb_has_clear_way(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 *end) {
    const amb_senses *senses = &walker->senses;
    if (senses->speed == 0) return false;
    const amble_vec3 way = amb_level_offset(walker, senses->feet, walker->journey.goal), rest = {0, 0, 0};
    beeline line = {.walker = walker, .direction = amble_unit(way), .length = amble_length(way)};
    const double longest_tick = 0.25, most_ticks = 10000;
    const double tick_seconds = amble_min(senses->radius / senses->speed, longest_tick);
    const amble_simulation walk = {.size = sizeof walk,
                                   .seconds = most_ticks * tick_seconds,
                                   .tick_seconds = tick_seconds,
                                   .velocity = &rest,
                                   .steer = steer_beeline,
                                   .steer_user = &line,
                                   .scenery_only = true};
    AMBLE_SIZED(amble_forecast, forecast);
    if (amble_character_simulate(navigator->world, walker->id, &walk, NULL, 0, &forecast).code != AMBLE_OK)
        return false;
    const amble_vec3 miss = amble_sub(walker->journey.goal, forecast.position);
    *end = amble_add(forecast.position, amble_flatten(miss, senses->up));
    /* Those long strides may have hung over a hole that short ones would slip into. */
    return line.has_arrived && fabs(amble_dot(miss, senses->up)) <= senses->step_height &&
           amb_has_floor_between(navigator, walker, senses->feet, *end, senses->radius);
}
