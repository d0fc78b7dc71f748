/* What characters and loose bodies do to each other outside Bullet's solver. */
#include "controller/character/stages.h"

/* Ground bears at most this many times its own weight, as Bullet cannot keep a light body calm under more. */
static const double heaviest_load = 4;
/* A body slower than this, in metres a second, does not knock a character back. */
static const double least_strike_speed = 0.2;

/* Weight is a plastic collision on every tick, so it is right on falling and sprung ground too. */
static void bear_down(amble_world *world, amb_character *character, const amb_object *ground) {
    amb_motion *motion = &character->motion;
    vec point = motion->footing.point;
    double inverse_effective_mass =
        world->backend.inverse_effective_mass(world->self, ground->id, point, motion->up);
    double pull = greater(-dot(character->plan.gravity, motion->up), 0) * character->plan.seconds;
    double rise = dot(velocity_at(ground, point), motion->up),
           closing = rise - motion->sink + (character->landed ? 0 : pull);
    double impulse = greater(closing, 0) / (1 / character->settings.mass + inverse_effective_mass);
    if (!character->landed)
        impulse = lesser(impulse, heaviest_load * pull / (inverse_effective_mass + AMB_TINY));
    motion->sink = rise - impulse * inverse_effective_mass;
    bool stirring = character->landed || !is_zero(character->plan.steered);
    world->backend.push(world->self, ground->id, point, scale(motion->up, -impulse), stirring);
}

/* The point on the capsule's side that is nearest to the body's centre, so that a push does not topple it. */
static vec push_point(const amb_character *character, const amb_touch *touch) {
    const amb_motion *motion = &character->motion;
    const amb_nearby *nearby = &character->nearby;
    if (fabs(dot(touch->normal, motion->up)) > AMB_LEVEL * 10) return touch->point;
    for (size_t i = 0; i < nearby->sources.count; i++) {
        const amb_object *object = &nearby->sources.items[i].object;
        if (object->id != touch->object) continue;
        double centre = dot(sub(object->pose.origin, motion->centre), motion->up);
        double level = clamp(centre, 0, length(amb_span(character)));
        return along(touch->point, motion->up, level - dot(sub(touch->point, motion->centre), motion->up));
    }
    return touch->point;
}

static void push_body(amble_world *world, amb_character *character, const amb_touch *touch,
                      double *impulse_left) {
    const amb_motion *motion = &character->motion;
    const amb_plan *plan = &character->plan;
    vec direction = negate(amb_is_grounded(motion) ? unit_or(flatten(touch->normal, motion->up), AMB_ZERO)
                                                   : touch->normal);
    vec wanted =
        add(add(plan->steered, plan->passive), amb_is_grounded(motion) ? motion->support.velocity : AMB_ZERO);
    double closing = dot(direction, wanted) - greater(dot(direction, touch->velocity), 0);
    if (closing <= 0) return;
    vec point = push_point(character, touch);
    double inverse_effective_mass =
        world->backend.inverse_effective_mass(world->self, touch->object, point, direction);
    double impulse = lesser(closing / (inverse_effective_mass + AMB_TINY), *impulse_left);
    *impulse_left -= impulse;
    if (impulse > 0) world->backend.push(world->self, touch->object, point, scale(direction, impulse), true);
}

/* The character takes its share of the body's momentum. The solver then slows the body to match. */
static void take_strike(const amble_world *world, amb_character *character, const amb_touch *touch) {
    amb_motion *motion = &character->motion;
    vec frame = amb_is_grounded(motion) ? motion->support.velocity : motion->fall;
    double closing = dot(touch->normal, sub(touch->velocity, add(frame, motion->knock)));
    double least = greater(least_strike_speed * world->tolerance.metre, touch->gap / character->plan.seconds);
    if (closing <= least || dot(touch->normal, touch->velocity) <= least) return;
    double inverse_effective_mass =
        world->backend.inverse_effective_mass(world->self, touch->object, touch->point, touch->normal);
    vec change = scale(touch->normal, closing / (1 + character->settings.mass * inverse_effective_mass));
    if (amb_is_grounded(motion)) change = flatten(change, motion->up);
    amb_planes walls;
    walls.count = 0;
    for (int i = 0; i < character->touch_count; i++)
        if (!(character->touches[i].flags & AMB_OBJECT_LOOSE))
            amb_add_plane(&walls, character->touches[i].normal, 0);
    change = amb_slide(&walls, change, 0);
    motion->kick = add(motion->kick, change);
    motion->velocity = add(motion->velocity, change);
    amb_wake(character);
}

/* Makes a knock-back that ran into a dynamic character a plastic collision with it. */
static void pass_on_strike(amble_world *world, amb_character *character) {
    amb_character *other;
    if (amb_find(world, character->struck, &other).code != AMBLE_OK || other->input.mode != AMBLE_DYNAMIC)
        return;
    vec direction = unit_or(character->strike, AMB_ZERO);
    double mass = character->settings.mass, share = mass / (mass + other->settings.mass);
    double speed = length(character->strike),
           others = dot(add(other->motion.knock, other->motion.kick), direction);
    double gained = greater(speed - others, 0) * share;
    character->motion.knock = along(character->motion.knock, direction, lesser(others + gained, speed));
    other->motion.kick = along(other->motion.kick, direction, gained);
    amb_wake(other);
    amb_write_body(world, other);
}

static void exchange_pushes(amble_world *world, amb_character *character) {
    const amb_motion *motion = &character->motion;
    double impulse_left = character->settings.push_force * character->plan.seconds;
    bool rides_loose = amb_is_grounded(motion) && (motion->support.flags & AMB_OBJECT_LOOSE);
    if (rides_loose) {
        int index = amb_nearby_find(&character->nearby, motion->support.object, motion->support.serial);
        if (index >= 0) bear_down(world, character, &character->nearby.sources.items[index].object);
    }
    if (character->input.mode == AMBLE_DYNAMIC) return;
    for (int i = 0; i < character->near_count; i++) {
        const amb_touch *touch = &character->touches[i];
        if (!(touch->flags & AMB_OBJECT_LOOSE) || (rides_loose && touch->object == motion->support.object))
            continue;
        if (character->settings.moved_by_bodies) take_strike(world, character, touch);
        if (i < character->touch_count) push_body(world, character, touch, &impulse_left);
    }
}

static bool is_near_loose_body(const amb_character *character) {
    return character->nearby.valid && (character->nearby.flags & AMB_OBJECT_LOOSE);
}

bool amb_pushes(const amb_character *character) { return character->struck || is_near_loose_body(character); }

void amb_commit(amble_world *world, amb_character *character) {
    if (character->doomed) return;
    if (character->struck) pass_on_strike(world, character);
    if (is_near_loose_body(character)) exchange_pushes(world, character);
    amb_write_body(world, character);
}
