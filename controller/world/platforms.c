#include "controller/world/platforms.h"

#include "controller/invariant.h"

enum { max_ticks_in_a_frame = 64 };
/* Further than this in a tick, a platform may be outside the margin of a character's region. */
static const double fast_platform_metres = 0.05;

typedef struct amb_platform {
    amb_object shown;   /* as characters see it in this tick */
    amb_pose target;    /* as the engine has it */
    int ticks_left;     /* until it is shown there */
    double clock_drift; /* for each of those ticks */
    bool will_teleport;
} amb_platform;

/* The axis of a rotation, times its angle. */
static vec platform_rotation(const amb_pose *from, const amb_pose *to) {
    vec sine = scale(add(add(cross(from->x, to->x), cross(from->y, to->y)), cross(from->z, to->z)), 0.5);
    double cosine = (dot(from->x, to->x) + dot(from->y, to->y) + dot(from->z, to->z) - 1) / 2,
           size = length(sine);
    return size > 0 ? scale(sine, amble_atan2(size, cosine) / size) : sine;
}

static amb_pose interpolate_platform(const amb_pose *from, const amb_pose *to, double share) {
    amb_pose pose = {mix(from->origin, to->origin, share), to->x, to->y, to->z};
    vec rotation = platform_rotation(from, to), axis = unit_or(rotation, rotation);
    if (is_zero(rotation)) return pose;
    double angle = length(rotation) * share;
    vec axes[3] = {from->x, from->y, from->z};
    for (vec *v = axes; v < axes + 3; v++)
        *v = along(along(*v, flatten(*v, axis), amble_cos(angle) - 1), cross(axis, *v), amble_sin(angle));
    return (amb_pose){pose.origin, axes[0], axes[1], axes[2]};
}

/* The engine has divided the frame's motion by the frame's length, which tells how many ticks it has. */
static int ticks_in_frame(const amb_pose *from, const amb_platform_sample *now, double seconds) {
    if (now->speed == 0 && now->angular_speed == 0) return 1;
    double frame = now->speed > now->angular_speed * AMB_LEAST_SPEED_PER_SPIN
                       ? length(sub(now->pose.origin, from->origin)) / now->speed
                       : length(platform_rotation(from, &now->pose)) / now->angular_speed;
    double ticks = floor(frame / seconds + 0.5);
    return ticks > 1 && ticks <= max_ticks_in_a_frame ? (int)ticks : 1;
}

/* Returns whether it moved or has just stopped. A teleport is no motion. */
static bool advance_platform(amb_platform *platform, const amb_platform_sample *now, double seconds,
                             double clock_drift) {
    amb_object *shown = &platform->shown;
    bool teleported = false;
    if (!same_pose(&now->pose, &platform->target)) {
        teleported = platform->will_teleport;
        platform->ticks_left = teleported ? 1 : ticks_in_frame(&platform->target, now, seconds);
        platform->clock_drift = clock_drift / platform->ticks_left;
        platform->target = now->pose;
        platform->will_teleport = false;
    }
    const int left = platform->ticks_left;
    if (left == 0 && is_zero(shown->velocity) && is_zero(shown->spin)) return false;
    const amb_pose before = shown->pose;
    shown->pose = left > 1 ? interpolate_platform(&before, &now->pose, 1.0 / left) : now->pose;
    shown->velocity = teleported ? AMB_ZERO : scale(sub(shown->pose.origin, before.origin), 1 / seconds);
    shown->spin = teleported ? AMB_ZERO : scale(platform_rotation(&before, &shown->pose), 1 / seconds);
    platform->ticks_left -= left > 0;
    return !teleported;
}

/* A sweep has its platform's place in the list, so that it stays in the same part of the tree. */
static void set_sweep(amb_platforms *platforms, size_t place, const amb_object *shown, amb_aabb bounds) {
    platforms->sweeps.items[place] = (amb_platform_sweep){shown->id, shown->rank};
    amb_bvh_move(&platforms->swept_bounds, place, &bounds);
    platforms->has_sweeps = true;
}

static void clear_sweeps(amb_platforms *platforms) {
    const amb_aabb nowhere = AMB_EMPTY_BOX;
    for (size_t place = 0; platforms->has_sweeps && place < platforms->swept_bounds.count; place++)
        amb_bvh_move(&platforms->swept_bounds, place, &nowhere);
    platforms->has_sweeps = false;
}

void amb_platforms_advance(amb_platforms *platforms, double seconds, double clock_drift) {
    AMB_ASSERT(seconds > 0 && platforms->sweeps.capacity >= platforms->tracked.count);
    const double fast = fast_platform_metres * amb_world_def(platforms->world)->units_per_metre;
    size_t kept = 0;
    clear_sweeps(platforms);
    for (size_t i = 0; i < platforms->tracked.count; i++) {
        amb_platform *platform = &platforms->tracked.items[i];
        amb_object *shown = &platform->shown;
        amb_platform_sample now;
        if (!platforms->sample(platforms->engine, shown->id, &shown->rank, &now) ||
            now.serial != shown->serial)
            continue;
        const amb_pose before = shown->pose;
        const bool moved = advance_platform(platform, &now, seconds, clock_drift);
        if (moved || platforms->rewound) {
            const amb_aabb swept = box_union(platforms->bounds_at(shown->id, &before),
                                             platforms->bounds_at(shown->id, &shown->pose));
            if (moved) amb_world_changed(platforms->world, &swept);
            if (platforms->rewound || platform->ticks_left > 0 || length(shown->velocity) * seconds > fast)
                set_sweep(platforms, kept, shown, swept);
        }
        if (kept != i) platforms->tracked.items[kept] = *platform;
        kept++;
    }
    platforms->tracked.count = kept;
}

void amb_platforms_describe(amb_platforms *platforms, amb_object *object) {
    size_t count = platforms->tracked.count, place = 0;
    for (size_t end = count; place < end;) {
        size_t middle = place + (end - place) / 2;
        if (platforms->tracked.items[middle].shown.id < object->id)
            place = middle + 1;
        else
            end = middle;
    }
    if (place < count && platforms->tracked.items[place].shown.id == object->id) {
        const amb_platform *platform = &platforms->tracked.items[place];
        if (platform->shown.serial != object->serial || !same_pose(&platform->target, &object->pose)) return;
        object->pose = platform->shown.pose;
        object->velocity = platform->shown.velocity;
        object->spin = platform->shown.spin;
        object->clock_drift = platform->clock_drift;
        return;
    }
    if (amb_world_is_answering(platforms->world)) return;
    /* Its sweep is reserved here, so that a tick in which platforms only move allocates nothing. */
    amb_memory *memory = amb_world_memory(platforms->world);
    if (!AMB_ROOM(memory, platforms->sweeps, count + 1) || !AMB_ROOM(memory, platforms->tracked, 1) ||
        (count == platforms->swept_bounds.count &&
         !amb_bvh_resize(&platforms->swept_bounds, memory, count + 1)))
        return;
    amb_platform *added = &platforms->tracked.items[place];
    memmove(added + 1, added, (platforms->tracked.count++ - place) * sizeof *added);
    *added = (amb_platform){.shown = *object, .target = object->pose};
}

void amb_platforms_teleported(amb_platforms *platforms, amble_object id) {
    if (!id) clear_sweeps(platforms);
    for (size_t i = 0; i < platforms->tracked.count; i++) {
        amb_platform *platform = &platforms->tracked.items[i];
        amb_platform_sample now;
        platform->will_teleport |= platform->shown.id == id;
        if (id || !platforms->sample(platforms->engine, platform->shown.id, &platform->shown.rank, &now))
            continue;
        platform->target = platform->shown.pose = now.pose;
        platform->ticks_left = 0;
        if (platforms->rewound)
            set_sweep(platforms, i, &platform->shown, platforms->bounds_at(platform->shown.id, &now.pose));
    }
}

void amb_platforms_free(amb_platforms *platforms) {
    AMB_FREE(amb_world_memory(platforms->world), platforms->tracked);
    AMB_FREE(amb_world_memory(platforms->world), platforms->sweeps);
    amb_bvh_free(&platforms->swept_bounds, amb_world_memory(platforms->world));
}
