/* Finding a ledge, following it and climbing onto it. Copy it along with the mantle or the ledge hang. */
#ifndef AMBLE_MOVES_LEDGES_H
#define AMBLE_MOVES_LEDGES_H

#include "outline.h"
#include "walls.h"

/* In metres: a ledge this much too high is within reach; feet pass this far over it; rays pass this far from
 * its edge; and a climb with this far to go is over. */
#define LEDGE_TOLERANCE 0.001
#define LEDGE_CLEARANCE 0.003
#define LEDGE_RAY_GAP 0.01
#define LEDGE_ARRIVED 1e-4
/* The face under a ledge leans or overhangs by no more than this sine. */
#define LEDGE_LEAN 0.5
/* A top is looked for as if it rose or fell by no more than this for each unit across. */
#define LEDGE_STEEPEST 2
/* A knock-back faster than this, in metres a second, breaks the grip. */
#define LEDGE_GRIP 1.0
/* Input within this cosine of straight away from a ledge lets go. Less may be a shimmy. */
#define LEDGE_AWAY_COSINE 0.5
/* After a grip ends, no new one begins for this many seconds. */
#define LEDGE_PAUSE 0.3
/* A climb that gains less than the first share of its move is blocked. Over the top it is the second, or one
 * that slides along something would creep toward its spot for ever. */
#define LEDGE_BLOCKED 0.1
#define LEDGE_HINDERED 0.9

/* Relative to the feet. */
typedef struct ledge {
    amble_vec3 inward;  /* horizontal */
    double ahead, rise; /* of the edge */
    double inset;       /* from there to the spot where a climb ends */
    double lift;        /* how far the feet rise to get there */
} ledge;

static inline amble_vec3 ledge_point(const amble_tick *tick, const ledge *it, double ahead, double rise) {
    return amble_along(amble_along(tick->character->position, it->inward, ahead), tick->character->up, rise);
}

/* Sets `rise` and `lift` from a walkable face at the spot. */
static inline void measure_top(const amble_tick *tick, const amble_contact *top, ledge *it) {
    const amble_vec3 up = tick->character->up;
    const double cosine = amble_dot(top->normal, up),
                 height = amble_dot(amble_sub(top->point, tick->character->position), up);
    it->rise = height + it->inset * amble_dot(top->normal, it->inward) / cosine;
    /* The uphill side of the shape must clear a tilted edge on the way, and a sloping top at the spot. */
    const amble_vec3 slope = amble_scale(amble_flatten(top->normal, up), 1 / cosine);
    const double at_edge = it->rise + height_over(tick, amble_flatten(slope, it->inward)),
                 at_spot = height + height_over(tick, slope);
    it->lift = amble_max(at_edge, at_spot) + LEDGE_CLEARANCE * tick->units_per_metre / cosine;
}

/* What is behind a wall or inside one is no ledge, nor is a sill too shallow to be a step. */
static inline bool is_open(const amble_tick *tick, amble_mover *mover, const ledge *it) {
    AMBLE_SIZED(amble_contact, wall);
    const amble_vec3 over_edge = ledge_point(tick, it, 0, it->rise + LEDGE_RAY_GAP * tick->units_per_metre),
                     span =
                         amble_scale(it->inward, it->ahead + amble_max(it->inset, tick->settings->min_tread));
    return !amble_mover_ray(mover, over_edge, span, &wall) || wall.walkable;
}

/* Looks down on the spot for a top whose edge is between two heights, and measures it. */
static inline bool find_top(const amble_tick *tick, amble_mover *mover, double low, double high, ledge *it,
                            amble_contact *top) {
    const double gap = LEDGE_RAY_GAP * tick->units_per_metre, slope_room = LEDGE_STEEPEST * it->inset + gap,
                 bottom = low - slope_room;
    top->size = sizeof *top;
    /* The first face may be a roof over the ledge, so it goes on down. */
    double level = high + slope_room;
    while (level > bottom && amble_mover_ray(mover, ledge_point(tick, it, it->ahead + it->inset, level),
                                             amble_scale(tick->character->up, bottom - level), top)) {
        level -= top->distance + gap;
        if (!top->walkable || !top->carries) continue;
        measure_top(tick, top, it);
        if (it->rise >= low && it->rise <= high && is_open(tick, mover, it)) return true;
    }
    return false;
}

/* Finds a known ledge again, as it may have turned, moved or gone, and makes it the base. */
static inline bool follow_ledge(const amble_tick *tick, amble_mover *mover, ledge *it) {
    const amble_state *character = tick->character;
    const double slack = tick->settings->radius / 2, low = it->rise - slack, high = it->rise + slack;
    amble_contact top;
    it->inward = amble_unit(amble_flatten(it->inward, character->up));
    if (!find_top(tick, mover, low, high, it, &top)) return false;
    amble_mover_hold(mover, top.object);

    AMBLE_SIZED(amble_contact, face);
    const amble_vec3 under_edge =
        ledge_point(tick, it, it->ahead - slack, it->rise - LEDGE_RAY_GAP * tick->units_per_metre);
    if (!amble_mover_ray(mover, under_edge, amble_scale(it->inward, 2 * slack), &face) || face.walkable)
        return true;
    ledge squared = *it;
    squared.inward = amble_scale(way_out(character, face.normal), -1);
    squared.ahead = amble_dot(amble_sub(face.point, character->position), squared.inward);
    /* At a corner, square to the face may miss the top. */
    if (amble_length(squared.inward) > 0 && find_top(tick, mover, low, high, &squared, &top)) *it = squared;
    return true;
}

/* Whether the character can go up, and then over the edge to the spot. */
static inline bool has_room(const amble_tick *tick, amble_mover *mover, const ledge *it) {
    const amble_vec3 rise = amble_scale(tick->character->up, it->lift);
    /* It slides around a small lip, so the way up may be a little further out. */
    const double out = tick->settings->radius / 4;
    const amble_vec3 over = amble_scale(it->inward, out + it->ahead + it->inset);
    if (amble_mover_sweep(mover, ledge_point(tick, it, -out, it->lift), over, NULL)) return false;
    return !amble_mover_sweep(mover, tick->character->position, rise, NULL) ||
           !amble_mover_sweep(mover, ledge_point(tick, it, -out, 0), rise, NULL);
}

/* The foot may touch the edge itself, at any tilt. */
static inline bool may_be_ledge(const amble_contact *contact, double tilt) {
    return contact->carries && tilt >= -LEDGE_LEAN;
}

/* Finds a ledge that the input is toward, at most `height` above the feet, which passes a test. */
static inline bool find_ledge(const amble_tick *tick, amble_mover *mover, double height,
                              bool (*passes)(const amble_tick *tick, amble_mover *mover, const ledge *it),
                              ledge *found) {
    const amble_state *character = tick->character;
    const double metre = tick->units_per_metre, high = height + LEDGE_TOLERANCE * metre;
    amble_contact side = {0}, top;
    if (amble_length(character->wanted_velocity) == 0 ||
        !find_beside(tick, mover, WALL_TOUCH * metre, may_be_ledge, &side))
        return false;
    const amble_vec3 inward = amble_scale(way_out(character, side.normal), -1),
                     touch = amble_sub(side.point, character->position);
    if (!is_toward(character, character->wanted_velocity, inward)) return false;

    /* A wide shape touches a tilted edge off to one side, where that is higher than straight ahead. */
    const amble_vec3 left = amble_cross(character->up, inward);
    const double aside = amble_min(fabs(amble_dot(touch, left)), core_reach(tick, left));
    /* The face is `ahead` at the height where it is `touched`, and goes back by `lean` for each unit up. */
    const double tilt = amble_dot(side.normal, character->up), facing = -amble_dot(side.normal, inward),
                 touched = amble_dot(touch, character->up),
                 low = touched - LEDGE_RAY_GAP * metre - LEDGE_STEEPEST * aside,
                 lean = tilt > 0 && tilt <= LEDGE_LEAN ? tilt / facing : 0,
                 ahead = -amble_dot(amble_flatten(touch, character->up), side.normal) / facing;
    /* Past a rounded edge, on a thin wall, and past a bevel. */
    const double insets[] = {0.05 * metre, 0.004 * metre, tick->settings->radius};
    for (size_t i = 0; i < sizeof insets / sizeof insets[0]; i++) {
        ledge it = {.inward = inward, .ahead = ahead, .inset = insets[i]};
        if (!find_top(tick, mover, low, high, &it, &top)) {
            /* A face that leans back has its edge further in, by as much as that is higher. */
            it.ahead = ahead + lean * (high - touched);
            if (it.ahead == ahead || !find_top(tick, mover, low, high, &it, &top)) continue;
            it.ahead = ahead + lean * (it.rise - touched);
            if (!find_top(tick, mover, low, high, &it, &top)) continue;
        }
        if (!passes(tick, mover, &it)) continue;
        amble_mover_hold(mover, top.object);
        *found = it;
        return true;
    }
    return false;
}

/* Input away ends a grip, and so do a blow and amble_character_set_velocity. */
static inline bool keeps_grip(const amble_tick *tick, const ledge *it, amble_vec3 asked) {
    return (tick->steered || amble_length(asked) > 0) &&
           amble_dot(amble_unit(asked), it->inward) > -LEDGE_AWAY_COSINE &&
           amble_length(tick->character->knockback) <= LEDGE_GRIP * tick->units_per_metre;
}

static inline void come_to_rest(const amble_tick *tick, amble_velocity_parts *velocity) {
    (void)tick;
    *velocity = (amble_velocity_parts){0};
}

static inline double within(double value, double most) { return amble_min(amble_max(value, -most), most); }

/* Up, and then over the edge. */
static inline amble_vec3 climb_velocity(const amble_tick *tick, const ledge *it, double speed) {
    const double rising = within(it->lift / tick->seconds, speed),
                 crossing = within((it->ahead + it->inset) / tick->seconds, speed - fabs(rising));
    return amble_along(amble_scale(tick->character->up, rising), it->inward, crossing);
}

static inline bool has_climbed(const amble_tick *tick, const ledge *it) {
    return it->ahead + it->inset <= LEDGE_ARRIVED * tick->units_per_metre;
}

/* Makes the tick's move, and keeps the ledge relative to the feet. Returns false if the move is blocked. */
static inline bool move_by_ledge(const amble_tick *tick, amble_mover *mover, ledge *it) {
    const amble_vec3 start = amble_mover_position(mover), wanted = amble_mover_displacement(mover);
    /* A flat base would catch on the edge if it cut the corner, so it rises first. */
    const double rise = rounding_of(tick) > 0 ? 0 : amble_max(amble_dot(wanted, tick->character->up), 0);
    if (rise > 0) amble_mover_slide(mover, amble_scale(tick->character->up, rise));
    amble_mover_slide(mover, amble_along(wanted, tick->character->up, -rise));
    const amble_vec3 moved = amble_sub(amble_mover_position(mover), start);
    it->ahead -= amble_dot(moved, it->inward);
    it->rise -= amble_dot(moved, tick->character->up);
    return amble_dot(moved, wanted) >=
           (it->ahead > 0 ? LEDGE_BLOCKED : LEDGE_HINDERED) * amble_dot(wanted, wanted);
}

#endif
