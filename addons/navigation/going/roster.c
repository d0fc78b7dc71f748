/* A navigator's lifetime, its memory, and who and what it knows of. */
#include "addons/navigation/going/walker.h"

#include <stdlib.h>

/* Half the height of an obstacle that has none given. */
static const double endless_half_height = 4 * AMBLE_MAX_MAGNITUDE;

void *amb_take_block(const amble_allocator *allocator, size_t size) {
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void amb_return_block(const amble_allocator *allocator, void *block, size_t size) {
    if (!allocator->release)
        free(block);
    else if (block)
        allocator->release(allocator->user, block, size);
}

void *amb_with_capacity(const amble_navigator *navigator, void *items, size_t *capacity, size_t count,
                        size_t item_size) {
    if (count <= *capacity) return items;
    const size_t larger = count + count / 2;
    void *grown =
        larger <= SIZE_MAX / item_size ? amb_take_block(&navigator->def.allocator, larger * item_size) : NULL;
    if (!grown) return NULL;
    if (items) memcpy(grown, items, *capacity * item_size);
    amb_return_block(&navigator->def.allocator, items, *capacity * item_size);
    *capacity = larger;
    return grown;
}

bool amb_reserve_corners(const amble_navigator *navigator, amb_walker *walker, size_t count) {
    if (count == 0) return true;
    amb_corner *corners =
        amb_with_capacity(navigator, walker->corners, &walker->corner_capacity, count, sizeof *corners);
    if (corners) walker->corners = corners;
    return corners != NULL;
}

bool amb_reserve_closed(const amble_navigator *navigator, amb_walker *walker, size_t count) {
    if (count == 0) return true;
    amble_place *closed =
        amb_with_capacity(navigator, walker->closed, &walker->closed_capacity, count, sizeof *closed);
    if (closed) walker->closed = closed;
    return closed != NULL;
}

void amb_release_walker(amble_navigator *navigator, amb_walker *walker) {
    amb_release_chart(navigator, walker);
    amb_return_block(&navigator->def.allocator, walker->closed,
                     walker->closed_capacity * sizeof(amble_place));
    amb_return_block(&navigator->def.allocator, walker->corners,
                     walker->corner_capacity * sizeof(amb_corner));
}

/* The tree's three arrays share one block. */
static const size_t bytes_for_disc = sizeof(amb_disc) + sizeof(amb_disc_entry) + 2 * sizeof(amb_disc_node);

static bool reserve_discs(amble_navigator *navigator, size_t count) {
    amb_disc_tree *tree = &navigator->tree;
    amb_disc *discs =
        amb_with_capacity(navigator, tree->discs, &navigator->disc_capacity, count, bytes_for_disc);
    if (!discs) return false;
    tree->discs = discs;
    tree->entries = (amb_disc_entry *)(discs + navigator->disc_capacity);
    tree->nodes = (amb_disc_node *)(tree->entries + navigator->disc_capacity);
    return true;
}

amble_result amble_navigator_def_init(amble_navigator_def *def, double units_per_metre) {
    SURVEY_REQUIRE_SIZED(def);
    GOING_REQUIRE_RANGE(units_per_metre, "units_per_metre", 1e-4, 1e6);
    *def = (amble_navigator_def){.size = sizeof *def,
                                 .units_per_metre = units_per_metre,
                                 .horizon = 1.2,
                                 .personal_space = 0.06 * units_per_metre};
    return SURVEY_OK;
}

amble_result amble_navigator_create(amble_world *world, const amble_navigator_def *def,
                                    amble_navigator **navigator) {
    const amble_navigator_def usual = amble_default_navigator_def(1);
    if (!def) def = &usual;
    SURVEY_REQUIRE(world, "world is null");
    SURVEY_REQUIRE(navigator, "navigator is null");
    SURVEY_REQUIRE_SIZED(def);
    GOING_REQUIRE_RANGE(def->units_per_metre, "units_per_metre", 1e-4, 1e6);
    GOING_REQUIRE_RANGE(def->horizon, "horizon", 0.1, 60);
    GOING_REQUIRE_RANGE(def->personal_space, "personal_space", 0, 1e12);
    SURVEY_REQUIRE(!def->allocator.allocate == !def->allocator.release,
                   "allocator needs both functions, or neither");
    amble_navigator *made = amb_take_block(&def->allocator, sizeof *made);
    if (!made) return SURVEY_NO_MEMORY;
    *made = (amble_navigator){.world = world, .def = *def};
    *navigator = made;
    return SURVEY_OK;
}

amble_result amble_navigator_destroy(amble_navigator *navigator) {
    if (!navigator) return SURVEY_OK;
    const amble_allocator allocator = navigator->def.allocator;
    for (size_t i = 0; i < navigator->walker_count; i++)
        amb_release_walker(navigator, &navigator->walkers[i]);
    amb_return_block(&allocator, navigator->walkers, navigator->walker_capacity * sizeof(amb_walker));
    amb_return_block(&allocator, navigator->obstacles, navigator->obstacle_capacity * sizeof(amb_disc));
    amb_return_block(&allocator, navigator->tree.discs, navigator->disc_capacity * bytes_for_disc);
    amb_return_block(&allocator, navigator->legs, navigator->leg_capacity * sizeof(amble_leg));
    amb_return_block(&allocator, navigator, sizeof *navigator);
    return SURVEY_OK;
}

/* Where the walker is in the list, or would go. */
static size_t place_of_walker(const amble_navigator *navigator, amble_character_id id) {
    size_t low = 0, high = navigator->walker_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (navigator->walkers[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

amble_result amb_find_walker(const amble_navigator *navigator, amble_character_id id, amb_walker **walker) {
    SURVEY_REQUIRE(navigator, "navigator is null");
    const size_t place = place_of_walker(navigator, id);
    if (place < navigator->walker_count && navigator->walkers[place].id == id) {
        *walker = &navigator->walkers[place];
        return SURVEY_OK;
    }
    AMBLE_SIZED(amble_settings, settings);
    const amble_result known = amble_character_get_settings(navigator->world, id, &settings);
    if (known.code != AMBLE_OK) return known;
    return survey_result(AMBLE_NOT_FOUND, "the character has not been added to this navigator");
}

amble_result amb_enrol_walker(amble_navigator *navigator, amble_character_id id, size_t corners,
                              amb_walker **walker) {
    const amble_result found = amb_find_walker(navigator, id, walker);
    if (found.code == AMBLE_OK)
        return amb_reserve_corners(navigator, *walker, corners) ? found : SURVEY_NO_MEMORY;
    if (found.code != AMBLE_NOT_FOUND) return found;

    const size_t count = navigator->walker_count, place = place_of_walker(navigator, id);
    amb_walker *walkers = amb_with_capacity(navigator, navigator->walkers, &navigator->walker_capacity,
                                            count + 1, sizeof *walkers);
    if (!walkers) return SURVEY_NO_MEMORY;
    navigator->walkers = walkers;
    amb_walker added = {.id = id};
    if (!reserve_discs(navigator, count + 1 + navigator->obstacle_count) ||
        !amb_reserve_corners(navigator, &added, corners))
        return SURVEY_NO_MEMORY;
    memmove(walkers + place + 1, walkers + place, (count - place) * sizeof *walkers);
    walkers[place] = added;
    navigator->walker_count++;
    *walker = &walkers[place];
    return SURVEY_OK;
}

amble_result amble_navigator_add(amble_navigator *navigator, amble_character_id id) {
    amb_walker *walker = NULL;
    return amb_enrol_walker(navigator, id, 0, &walker);
}

amble_result amble_navigator_remove(amble_navigator *navigator, amble_character_id id) {
    SURVEY_TRY(amble_navigator_stop(navigator, id));
    const size_t place = place_of_walker(navigator, id);
    amb_walker *walker = &navigator->walkers[place];
    amb_release_walker(navigator, walker);
    memmove(walker, walker + 1, (--navigator->walker_count - place) * sizeof *walker);
    return SURVEY_OK;
}

static amble_result check_obstacle(const amble_obstacle *obstacle) {
    SURVEY_REQUIRE_POINT(obstacle->position, "position");
    SURVEY_REQUIRE_POINT(obstacle->velocity, "velocity");
    GOING_REQUIRE_RANGE(obstacle->radius, "radius", 0, 1e12);
    GOING_REQUIRE_RANGE(obstacle->height, "height", 0, 1e12);
    return SURVEY_OK;
}

amble_result amble_navigator_set_obstacles(amble_navigator *navigator, const amble_obstacle *obstacles,
                                           size_t count) {
    SURVEY_REQUIRE(navigator, "navigator is null");
    SURVEY_REQUIRE(count <= AMBLE_MAX_OBSTACLES, "count must be at most 10,000,000");
    if (count > 0) {
        SURVEY_REQUIRE_SIZED(obstacles);
        for (size_t i = 0; i < count; i++) SURVEY_TRY(check_obstacle(&obstacles[i]));
        amb_disc *discs = amb_with_capacity(navigator, navigator->obstacles, &navigator->obstacle_capacity,
                                            count, sizeof *discs);
        if (discs) navigator->obstacles = discs;
        if (!discs || !reserve_discs(navigator, navigator->walker_count + count)) return SURVEY_NO_MEMORY;
    }
    navigator->obstacle_count = count;
    for (size_t i = 0; i < count; i++) {
        const amble_obstacle *obstacle = &obstacles[i];
        navigator->obstacles[i] =
            (amb_disc){.centre = obstacle->position,
                       .velocity = obstacle->velocity,
                       .radius = obstacle->radius,
                       .half_height = obstacle->height > 0 ? obstacle->height / 2 : endless_half_height,
                       .reach = obstacle->radius + amble_length(obstacle->velocity) * navigator->def.horizon,
                       .order = AMB_FIRST_OBSTACLE_ORDER + i,
                       .kind = obstacle->pushable ? AMB_DISC_PUSHABLE : AMB_DISC_FIRM};
    }
    return SURVEY_OK;
}
