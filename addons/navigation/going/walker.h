/* One character on its way, and the stages of its turn. turn.c runs them in order. */
#ifndef AMBLE_NAVIGATION_WALKER_H
#define AMBLE_NAVIGATION_WALKER_H

#include "addons/navigation/going/checks.h"
#include "addons/navigation/going/discs.h"
#include "amble/navigation/navigator.h"

typedef struct amb_corner {
    amble_vec3 position;
    double beyond;  /* the length of the route from here on */
    double to_stop; /* and as far as the next corner at which it must be at rest */
    bool piloted;   /* the way here is `leg`, which is no plain walk. The last corner never is */
    amble_leg leg;
} amb_corner;

typedef struct amb_chart {
    const amble_survey *survey;
    amble_router *router;
    size_t users;
    struct amb_chart *next;
} amb_chart;

/* All that is saved of a walker but its route. Times are in seconds. */
typedef struct amb_journey {
    amble_vec3 goal;
    double speed, arrival_distance, patience;
    bool avoids, faces;
    bool surveyed; /* it finds its own routes */
    bool blind;    /* it has neither a survey nor waypoints, so the ground on its way may not be sound */

    uint64_t status;  /* an amble_trip_status */
    bool travelling;  /* along its route: to the goal, or back there after giving way */
    bool keeps_place; /* it goes back after giving way */
    uint64_t leg;     /* the corner that it is heading for. The route starts at corner 0 */
    double remaining;
    double rejoining; /* for this long, it keeps close to the line of its route */

    bool lost;               /* it stands until it has a new route */
    uint64_t awaited_trials; /* of an unfinished survey, before it looks again; or 0 */

    double until_decision;
    bool giving_way;
    bool swerving; /* it walks at `swerve` until the next decision, rather than as its route says */
    amble_vec3 swerve;
    double veer; /* how far to the left it aims, as the tangent of the angle */

    double grip; /* the acceleration that it has found, where that is less than its settings give; or 0 */
    amble_vec3 last_velocity;
    bool was_free; /* on level ground, touching nothing else */

    bool has_sounded;
    amble_vec3 sounded; /* the last point under which it found ground */

    double held_up;    /* for this long, it has been going far slower than it wants to */
    double insisting;  /* for this long, it claims its lane */
    uint64_t setbacks; /* claims that got it nowhere. Each puts it behind all who have had fewer */
    amb_claim claim;

    double least_remaining, stalled; /* its best lately, and for how long that has stood */
    double blocked_at;               /* what remained when the present trouble began */
    double waited;                   /* since then, with no other way to try */
    uint64_t strayings;              /* new routes since then, for having been pushed off the last */
    uint64_t tries, detours;         /* other ways taken since then, and on the whole trip */

    amble_pilot pilot;
} amb_journey;

/* What a walker needs of its character's state and settings, read once in each update. */
typedef struct amb_senses {
    amble_vec3 feet, up, facing;
    amble_vec3 velocity; /* horizontal, and relative to the base */
    amble_vec3 wanted_velocity, base_velocity;
    amble_vec3 drift; /* what it must make up for to keep to a route: the horizontal velocity of its base */
    double radius;    /* of a circle that holds its shape */
    double height, step_height;
    double speed, turn_speed, acceleration, braking;
    uint32_t contact_count;
    double metre;
    bool grounded, is_on_level, swimming, flying;
} amb_senses;

enum { AMB_MAX_WALLS = 3 };

/* The horizontal normals of what a walker touches and cannot move, other than characters. */
typedef struct amb_walls {
    amble_vec3 normals[AMB_MAX_WALLS];
    int count;
} amb_walls;

typedef struct amb_walker {
    amble_character_id id;
    const amb_disc *disc; /* in this update, or null while it is disabled */
    amb_senses senses;
    amb_journey journey;
    amb_corner *corners;
    size_t corner_count, corner_capacity;
    amb_chart *chart;    /* or null */
    amble_place *closed; /* where it has found the survey to be out of date, on this trip */
    size_t closed_count, closed_capacity;
    /* A restored character lists no others among its contacts until it has been stepped. So until the next
     * update, what it touched comes from the blob. */
    bool is_restored, restored_touching;
} amb_walker;

struct amble_navigator {
    amble_world *world;
    amble_navigator_def def;
    amb_walker *walkers; /* in order of id */
    size_t walker_count, walker_capacity;
    amb_disc *obstacles;
    size_t obstacle_count, obstacle_capacity;
    amb_disc_tree tree;
    size_t disc_capacity;
    amb_chart *charts;
    amble_leg *legs; /* of the last search */
    size_t leg_capacity;
    bool has_claims; /* in this update */
};

/* A walker looks at its neighbours this often, whatever the tick rate. */
#define AMB_DECISION_SECONDS 0.05

/* Two who both make room can leave it later: to this share of the horizon. */
#define AMB_RECIPROCAL_HORIZON 0.55

#define AMB_FIRST_OBSTACLE_ORDER (UINT64_MAX - AMBLE_MAX_OBSTACLES)

/* The default distance of arrival. */
#define AMB_ARRIVAL_RADII (1.0 / 6)

enum { AMB_MAX_SETBACKS = 3, AMB_MAX_TRIES = 8, AMB_MAX_CLOSED_PLACES = 128 };

/* ---- roster.c ---- */

void *amb_take_block(const amble_allocator *allocator, size_t size);
void amb_return_block(const amble_allocator *allocator, void *block, size_t size);

/* Returns an array with room for `count`, which is above 0, and the same contents. Null changes nothing. */
void *amb_with_capacity(const amble_navigator *navigator, void *items, size_t *capacity, size_t count,
                        size_t item_size);

amble_result amb_find_walker(const amble_navigator *navigator, amble_character_id id, amb_walker **walker);

/* Adds the walker if need be, and makes room for a route of that many corners. */
amble_result amb_enrol_walker(amble_navigator *navigator, amble_character_id id, size_t corners,
                              amb_walker **walker);

/* These keep what it has. */
bool amb_reserve_corners(const amble_navigator *navigator, amb_walker *walker, size_t count);
bool amb_reserve_closed(const amble_navigator *navigator, amb_walker *walker, size_t count);
void amb_release_walker(amble_navigator *navigator, amb_walker *walker);

/* ---- charts.c ---- */

void amb_release_chart(amble_navigator *navigator, amb_walker *walker);

/* ---- plan.c. The walker must have a chart, except to seek a route. ---- */

/* False for want of memory. */
bool amb_close_place(const amble_navigator *navigator, amb_walker *walker, amble_place place);

/* Replaces its route with one from where it stands. With AMBLE_NOT_FOUND it keeps the old one. */
amble_result amb_plan_route(amble_navigator *navigator, amb_walker *walker, bool tries_it);

/* A way that is plainly clear need not wait for an unfinished survey. */
amble_result amb_go_straight_if_clear(const amble_navigator *navigator, amb_walker *walker,
                                      amble_result otherwise);

/* Has it stand until its survey has grown. False if that is done. */
bool amb_await_survey(amb_walker *walker);

/* For one that is lost, and may still be afterwards. AMBLE_NOT_FOUND: it should give up. */
amble_result amb_seek_route(amble_navigator *navigator, amb_walker *walker, double seconds);

/* ---- smooth.c ---- */

void amb_smooth_route(const amble_navigator *navigator, amb_walker *walker);

/* ---- piloting.c ---- */

bool amb_is_at_takeoff(const amb_walker *walker);

/* Tells others of a jump or a drop that it is making, or is about to. */
void amb_announce_leap(const amb_walker *walker, amb_disc *disc);

/* For one that is at its takeoff. AMBLE_NOT_FOUND, here and below: it should give up. */
amble_result amb_take_off_if_ready(const amble_navigator *navigator, amb_walker *walker, double seconds);

/* A surveyed walk may slide round something. This finds where it is furthest from its straight line. */
bool amb_find_bend(const amble_navigator *navigator, const amb_walker *walker, const amble_leg *leg,
                   amble_vec3 *bend);

/* One tick of a piloted leg. */
amble_result amb_pilot_leg(const amble_navigator *navigator, amb_walker *walker, double seconds,
                           amble_vec3 *move);

/* ---- turn.c ---- */

/* Reads the character, and describes it as others see it. Returns AMBLE_STALE_ID for one that is gone. */
amble_result amb_sense_walker(const amble_navigator *navigator, amb_walker *walker, amb_disc *disc);
void amb_end_trip(amb_journey *journey, amble_trip_status status, bool keeps_place);
amble_result amb_take_turn(amble_navigator *navigator, amb_walker *walker, double seconds);

/* ---- grip.c ---- */

/* Lowers the acceleration and braking that it has sensed to what it really has. */
void amb_feel_grip(amb_walker *walker, double seconds);

/* Whether a walker with that many contacts touches anything but its ground. */
static inline bool amb_is_touching(const amb_walker *walker, uint32_t contact_count) {
    return walker->is_restored ? walker->restored_touching : contact_count > 1;
}

/* The input for a velocity. It is larger when a small one has failed to start the walker moving. */
amble_vec3 amb_overcome_friction(const amb_walker *walker, amble_vec3 velocity);

/* ---- follow.c ---- */

/* Call it after changing the corners. */
void amb_measure_route(amb_walker *walker);

/* Moves on to the leg that the walker is on, and returns the velocity on its base that its route asks for. */
amble_vec3 amb_follow_route(amb_walker *walker, double seconds);

/* The velocity along up that takes a swimmer or a flyer to the height of its next corner. */
amble_vec3 amb_keep_height(const amb_walker *walker, double seconds);
bool amb_is_at_goal(const amb_walker *walker);

/* From the feet to the nearest point of the present leg, and that leg's direction. Both are horizontal. */
amble_vec3 amb_offset_to_route(const amb_walker *walker, amble_vec3 *direction);

/* ---- right_of_way.c ---- */

double amb_rank_of(const amb_walker *walker);
bool amb_goes_before(const amb_disc *self, double rank, const amb_disc *other);

/* Returns the wish, or what it does instead to clear another's lane, and sets its own claim. */
amble_vec3 amb_settle_right_of_way(amb_walker *walker, const amb_neighbours *near, const amb_walls *walls,
                                   amble_vec3 wish);

bool amb_is_passing(const amb_walker *walker, const amb_disc *other);

/* Who is just ahead of a walker, and so to blame if it gets nowhere. */
typedef enum amb_hindrance {
    AMB_NOBODY,
    AMB_ONE_WHO_SHOULD_YIELD,
    AMB_SOMETHING_PASSING,
    AMB_ONE_TO_WAIT_FOR
} amb_hindrance;
amb_hindrance amb_find_hindrance(const amb_walker *walker, const amb_neighbours *near, amble_vec3 wish);

/* Whether its goal is taken, up to where it is: by others who were sent there, or by what makes no room. */
bool amb_is_goal_full(const amb_walker *walker, const amb_neighbours *near);

/* ---- avoid.c ---- */

amble_vec3 amb_avoid(const amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                     const amb_walls *walls, amble_vec3 wish);

/* ---- footing.c ---- */

/* Whether going on at this velocity would take it off an edge before it could stop. */
bool amb_leads_off_edge(const amble_navigator *navigator, amb_walker *walker, amble_vec3 velocity);

amb_walls amb_find_walls(const amble_navigator *navigator, const amb_walker *walker);

/* Whether it touches something that is not a character, and that faces against the unit vector. */
bool amb_is_walled(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 heading);

/* Whether the other is a character that its filters let it through. */
bool amb_passes_through(const amble_navigator *navigator, const amb_walker *walker, const amb_disc *other);

/* Whether it could walk straight by this horizontal displacement, and if so where it would end. */
bool amb_can_walk(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                  amble_vec3 displacement, amble_vec3 *end);

/* Whether the scenery lets it walk straight to its goal without leaving the ground, and if so where it ends.
 */
bool amb_has_clear_way(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 *end);

/* Moves a point by a horizontal displacement, or by as much as leaves the same again to a wall or an edge. */
void amb_shift_freely(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 displacement,
                      amble_vec3 *feet);

bool amb_has_footing(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 feet);

/* Whether there is floor at each interval along a line. It is cheap, and sees no walls. */
bool amb_has_floor_between(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                           amble_vec3 to, double interval);

/* Whether a straight walk is stopped by something that will stay there, and if so the place to keep out of.
 */
bool amb_find_blockage(const amble_navigator *navigator, const amb_walker *walker, amble_vec3 from,
                       amble_vec3 to, amble_place *place);

/* ---- blocked.c ---- */

/* Notices a walker that is getting nowhere, and finds it another way. AMBLE_NOT_FOUND: it should give up. */
amble_result amb_watch_progress(amble_navigator *navigator, amb_walker *walker, const amb_neighbours *near,
                                amble_vec3 wish, double seconds);

/* From one point to another, in the walker's horizontal plane. */
static inline amble_vec3 amb_level_offset(const amb_walker *walker, amble_vec3 from, amble_vec3 to) {
    return amble_flatten(amble_sub(to, from), walker->senses.up);
}

static inline bool amb_is_level_with(const amb_walker *walker, amble_vec3 point) {
    return fabs(amble_dot(amble_sub(point, walker->senses.feet), walker->senses.up)) <= walker->senses.height;
}

/* A runner that dodged at full speed would be flung far off its way. */
static inline double amb_dodging_speed(const amb_walker *walker) {
    const double radii_a_second = 7, least_share = 0.3, speed = walker->senses.speed;
    return amble_min(speed, amble_max(radii_a_second * walker->senses.radius, least_share * speed));
}

static inline bool amb_is_supported(const amb_walker *walker) {
    return walker->senses.grounded || walker->senses.swimming;
}

static inline bool amb_is_piloted(const amb_walker *walker) {
    return walker->journey.travelling && walker->corners[walker->journey.leg].piloted;
}

#endif
