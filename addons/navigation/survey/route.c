/* Finds a route by A*, and pulls it straight. */
#include "addons/navigation/survey/graph.h"

#include <stdlib.h>

/* The estimate is raised by this much, or the search would widen over the lattice's many paths of one length.
 */
static const float eagerness = 1.2F;
/* Going to a spot by a wall or an edge costs this many times as much. */
static const float tight_cost = 1.5F;
/* Going to one that overhangs an edge costs this many spacings more, as a slight error there is a fall. */
static const float overhang_cost = 40;
static const double step_back_spacings = 1.5;
static const float diagonal_extra = 0.41421356F;

typedef struct visit {
    uint32_t search; /* the rest holds only in this one */
    uint32_t by;     /* link */
    float cost;
    bool settled;
} visit;

typedef struct frontier_entry {
    float estimate;
    uint32_t spot;
} frontier_entry;

struct amble_router {
    const amble_survey *survey;
    survey_memory memory;
    SURVEY_ARRAY(visit) visits;
    SURVEY_ARRAY(frontier_entry) frontier; /* a binary heap */
    SURVEY_ARRAY(uint32_t) path;           /* of links */
    uint32_t search;
};

static bool fit_survey(amble_router *router) {
    const amble_survey *survey = router->survey;
    return SURVEY_RESERVE(&router->memory, router->visits, survey->spots.count) &&
           SURVEY_RESERVE(&router->memory, router->path, survey->spots.count) &&
           SURVEY_RESERVE(&router->memory, router->frontier, survey->links.count + 1);
}

amble_result amble_router_create(const amble_survey *survey, amble_router **router) {
    SURVEY_REQUIRE_SET(survey);
    SURVEY_REQUIRE_SET(router);
    survey_memory memory = {survey->memory.allocator, 0};
    amble_router *made = amb_survey_allocate(&memory, sizeof *made);
    if (!made) return SURVEY_NO_MEMORY;
    *made = (amble_router){.survey = survey, .memory = memory};
    if (!fit_survey(made)) {
        amble_router_destroy(made);
        return SURVEY_NO_MEMORY;
    }
    *router = made;
    return SURVEY_OK;
}

void amble_router_destroy(amble_router *router) {
    if (!router) return;
    survey_memory memory = router->memory;
    SURVEY_FREE(&memory, router->visits);
    SURVEY_FREE(&memory, router->frontier);
    SURVEY_FREE(&memory, router->path);
    amb_survey_release(&memory, router, sizeof *router);
}

/* ---- What is closed ---- */

/* Whether a straight move goes into a closed place, or further into one. */
static bool enters_closed_place(const amble_route_query *query, amble_vec3 from, amble_vec3 to) {
    const amble_vec3 span = amble_sub(to, from);
    for (size_t i = 0; i < query->closed_place_count; i++) {
        const amble_place *place = &query->closed_places[i];
        const double toward = amble_dot(amble_sub(place->centre, from), span);
        if (toward <= 0) continue;
        const amble_vec3 miss =
            amble_sub(amble_along(from, span, amble_min(toward / amble_dot(span, span), 1)), place->centre);
        if (amble_dot(miss, miss) < place->radius * place->radius) return true;
    }
    return false;
}

static bool is_closed(const amble_survey *survey, const amble_route_query *query, uint32_t index) {
    const survey_link *link = &survey->links.items[index];
    if (query->closed_kinds >> link->kind & 1U) return true;
    for (size_t i = 0; i < query->closed_link_count; i++)
        if (query->closed_links[i] == index) return true;
    return enters_closed_place(query, survey->spots.items[link->from].position,
                               survey->spots.items[link->to].position);
}

/* ---- The search ---- */

static void push(amble_router *router, frontier_entry entry) {
    frontier_entry *heap = router->frontier.items;
    size_t place = router->frontier.count++;
    for (; place > 0 && heap[(place - 1) / 2].estimate > entry.estimate; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

static uint32_t pop(amble_router *router) {
    frontier_entry *heap = router->frontier.items;
    const uint32_t least = heap[0].spot;
    const size_t count = --router->frontier.count;
    const frontier_entry last = heap[count];
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= last.estimate) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return least;
}

static float estimate(const amble_survey *survey, survey_cell from, survey_cell to) {
    const float x = (float)abs(to.x - from.x), y = (float)abs(to.y - from.y);
    return eagerness * (float)survey->def.spacing * (x > y ? x + diagonal_extra * y : y + diagonal_extra * x);
}

static float cost_of(const amble_survey *survey, const survey_link *link) {
    const survey_spot *to = &survey->spots.items[link->to];
    return link->cost * (to->open ? 1 : tight_cost) +
           (to->overhangs ? overhang_cost * (float)survey->def.spacing : 0);
}

static bool search(amble_router *router, const amble_route_query *query, uint32_t start, uint32_t goal) {
    const amble_survey *survey = router->survey;
    const survey_spot *spots = survey->spots.items;
    visit *visits = router->visits.items;
    if (++router->search == 0) {
        memset(visits, 0, router->visits.capacity * sizeof *visits);
        router->search = 1;
    }
    router->frontier.count = 0;
    visits[start] = (visit){router->search, AMBLE_NO_LINK, 0, false};
    push(router, (frontier_entry){0, start});
    while (router->frontier.count > 0) {
        const uint32_t here = pop(router);
        if (here == goal) return true;
        if (visits[here].settled) continue;
        visits[here].settled = true;
        for (uint32_t i = spots[here].first_link; i != AMBLE_NO_LINK; i = survey->links.items[i].next) {
            const survey_link *link = &survey->links.items[i];
            visit *next = &visits[link->to];
            const bool is_known = next->search == router->search;
            if (is_known && next->settled) continue;
            const float cost = visits[here].cost + cost_of(survey, link);
            if ((is_known && next->cost <= cost) || is_closed(survey, query, i)) continue;
            *next = (visit){router->search, i, cost, false};
            push(router,
                 (frontier_entry){cost + estimate(survey, spots[link->to].cell, spots[goal].cell), link->to});
        }
    }
    return false;
}

static void trace_back(amble_router *router, uint32_t goal) {
    const survey_link *links = router->survey->links.items;
    const visit *visits = router->visits.items;
    size_t count = 0;
    for (uint32_t i = visits[goal].by; i != AMBLE_NO_LINK; i = visits[links[i].from].by) count++;
    router->path.count = count;
    for (uint32_t i = visits[goal].by; i != AMBLE_NO_LINK; i = visits[links[i].from].by)
        router->path.items[--count] = i;
}

/* ---- Pulling it straight ---- */

static int heading_of(int x, int y) {
    static const int headings[3][3] = {{5, 6, 7}, {4, NO_HEADING, 0}, {3, 2, 1}};
    return headings[1 + (y > 0) - (y < 0)][1 + (x > 0) - (x < 0)];
}

static bool is_step_closed(const amble_survey *survey, const amble_route_query *query, uint32_t from,
                           uint32_t to) {
    for (size_t i = 0; i < query->closed_link_count; i++) {
        const survey_link *link = &survey->links.items[query->closed_links[i]];
        if (link->from == from && link->to == to) return true;
    }
    return false;
}

/* Follows the line through the lattice. One that is off the eight headings passes between spots, so they must
 * be open. */
static bool goes_straight(const amble_survey *survey, const amble_route_query *query, uint32_t from,
                          uint32_t to) {
    const survey_spot *spots = survey->spots.items;
    const int x = spots[to].cell.x - spots[from].cell.x, y = spots[to].cell.y - spots[from].cell.y;
    const bool is_wide = abs(x) > abs(y);
    const int steps = abs(is_wide ? x : y), diagonals = abs(is_wide ? y : x);
    const int square = is_wide ? heading_of(x, 0) : heading_of(0, y), diagonal = heading_of(x, y);
    const bool is_oblique = diagonals != 0 && diagonals != steps;
    uint32_t here = from;
    for (int step = 0, error = steps / 2; step < steps; step++) {
        const survey_spot *spot = &spots[here];
        const bool has_room =
            step > 0 ? spot->open
                     : spot->beside[square] != AMBLE_NO_SPOT && spot->beside[diagonal] != AMBLE_NO_SPOT;
        error += diagonals;
        const uint32_t next = spot->beside[error >= steps ? diagonal : square];
        if ((is_oblique && !has_room) || next == AMBLE_NO_SPOT || is_step_closed(survey, query, here, next))
            return false;
        if (spot->overhangs || spots[next].overhangs ||
            (is_oblique &&
             (spots[spot->beside[square]].overhangs || spots[spot->beside[diagonal]].overhangs)))
            return false;
        if (error >= steps) error -= steps;
        here = next;
    }
    return here == to && !enters_closed_place(query, spots[from].position, spots[to].position);
}

/* How many links of the path, from `first` on, one straight leg can replace. */
static size_t straight_run(const amble_router *router, const amble_route_query *query, size_t first) {
    const amble_survey *survey = router->survey;
    const survey_link *links = survey->links.items;
    const uint32_t *path = router->path.items + first;
    const survey_link *link = &links[path[0]];
    if (link->kind != AMBLE_LEG_WALK && link->kind != AMBLE_LEG_SWIM) return 1;
    size_t good = 1, bad = router->path.count - first + 1;
    for (size_t count = bad - 1; good + 1 < bad; count = (good + bad) / 2) {
        if (goes_straight(survey, query, link->from, links[path[count - 1]].to))
            good = count;
        else
            bad = count;
    }
    return good;
}

typedef struct leg_writer {
    amble_leg *legs;
    size_t capacity;
    amble_route route;
} leg_writer;

static void write_leg(leg_writer *writer, const amble_leg *leg) {
    if (writer->route.leg_count < writer->capacity) writer->legs[writer->route.leg_count] = *leg;
    writer->route.leg_count++;
    writer->route.length += distance_between(leg->start, leg->end);
    writer->route.end = leg->end;
}

static void write_straight(leg_writer *writer, const amble_survey *survey, uint32_t from, uint32_t to,
                           amble_vec3 start, amble_vec3 end) {
    const uint8_t kind = survey->spots.items[to].swimming ? AMBLE_LEG_SWIM : AMBLE_LEG_WALK;
    amble_leg leg = amb_survey_leg_of(survey, &(survey_link){.from = from, .to = to, .kind = kind});
    leg.start = start;
    leg.aim = leg.end = end;
    leg.seconds = distance_between(start, end) / leg.speed;
    write_leg(writer, &leg);
}

/* Whether a point is on the open ground around a spot. */
static bool is_around(const amble_survey *survey, uint32_t index, amble_vec3 point) {
    const survey_spot *spot = &survey->spots.items[index];
    return spot->open && level_distance(survey, spot->position, point) <= survey->def.spacing;
}

/* The point, at the spot's height: a goal may be given above the ground. */
static amble_vec3 level_with(const amble_survey *survey, uint32_t spot, amble_vec3 point) {
    return amble_along(point, survey->up,
                       height_of(survey, amble_sub(survey->spots.items[spot].position, point)));
}

static void write_legs(const amble_router *router, const amble_route_query *query, uint32_t start,
                       uint32_t goal, leg_writer *writer) {
    const amble_survey *survey = router->survey;
    const survey_spot *spots = survey->spots.items;
    const amble_vec3 end =
        is_around(survey, goal, query->to) ? level_with(survey, goal, query->to) : spots[goal].position;
    amble_vec3 here = query->from;
    for (size_t first = 0, count; first < router->path.count; first += count) {
        count = straight_run(router, query, first);
        const survey_link *link = &survey->links.items[router->path.items[first]];
        const uint32_t from = link->from, to = survey->links.items[router->path.items[first + count - 1]].to;
        if (first == 0 && !(count > 1 && is_around(survey, start, here))) {
            if (distance_between(here, spots[start].position) > 0)
                write_straight(writer, survey, start, start, here, spots[start].position);
            here = spots[start].position;
        }
        if (count > 1) {
            write_straight(writer, survey, from, to, here, to == goal ? end : spots[to].position);
        } else {
            amble_leg leg = amb_survey_leg_of(survey, link);
            leg.link = router->path.items[first];
            leg.next_link = link->next;
            write_leg(writer, &leg);
        }
        here = writer->route.end;
    }
    if (router->path.count == 0 || distance_between(here, end) > 0)
        write_straight(writer, survey, goal, goal, here, end);
}

/* The nearest spot, or one that is a step back from that if it overhangs an edge. */
static uint32_t spot_for(const amble_survey *survey, amble_vec3 point, double range) {
    const uint32_t nearest = amb_survey_nearest(survey, point, range);
    const survey_spot *spots = survey->spots.items;
    if (nearest == AMBLE_NO_SPOT || !spots[nearest].overhangs) return nearest;
    uint32_t best = nearest;
    double least = step_back_spacings * survey->def.spacing;
    for (uint32_t i = spots[nearest].first_link; i != AMBLE_NO_LINK; i = survey->links.items[i].next) {
        const survey_link *link = &survey->links.items[i];
        const double distance = level_distance(survey, spots[link->to].position, point);
        if (link->kind != AMBLE_LEG_WALK || spots[link->to].overhangs || distance >= least) continue;
        best = link->to;
        least = distance;
    }
    return best;
}

static amble_result check_query(const amble_survey *survey, const amble_route_query *query) {
    SURVEY_REQUIRE_SIZED(query);
    SURVEY_REQUIRE_POINT(query->from, "from");
    SURVEY_REQUIRE_POINT(query->to, "to");
    SURVEY_REQUIRE(query->range >= 0, "range must be a number from 0 up");
    SURVEY_REQUIRE(query->closed_links || query->closed_link_count == 0, "closed_links is null");
    SURVEY_REQUIRE(query->closed_places || query->closed_place_count == 0, "closed_places is null");
    for (size_t i = 0; i < query->closed_link_count; i++)
        SURVEY_REQUIRE(query->closed_links[i] < survey->links.count,
                       "each closed link must be under the number of links");
    for (size_t i = 0; i < query->closed_place_count; i++) {
        SURVEY_REQUIRE_POINT(query->closed_places[i].centre, "each closed place");
        SURVEY_REQUIRE_LENGTH(query->closed_places[i].radius, "a closed place's radius");
    }
    return SURVEY_OK;
}

amble_result amble_router_find(amble_router *router, const amble_route_query *query, amble_leg *legs,
                               size_t capacity, amble_route *route) {
    SURVEY_REQUIRE_SET(router);
    const amble_survey *survey = router->survey;
    SURVEY_TRY(check_query(survey, query));
    SURVEY_REQUIRE_SIZED(route);
    if (capacity > 0) SURVEY_REQUIRE_SIZED(legs);
    if (!fit_survey(router)) return SURVEY_NO_MEMORY;
    const double range = query->range > 0 ? query->range : survey->settings.height;
    const uint32_t start = spot_for(survey, query->from, range), goal = spot_for(survey, query->to, range);
    if (start == AMBLE_NO_SPOT)
        return survey_result(AMBLE_NOT_FOUND, "the route's start is not near a surveyed spot");
    if (goal == AMBLE_NO_SPOT) return survey_result(AMBLE_NOT_FOUND, "the goal is not near a surveyed spot");
    const bool is_trapped =
        !survey->work && !survey->spots.items[start].returns_since && survey->spots.items[goal].returns_since;
    if (is_trapped || !search(router, query, start, goal))
        return survey_result(AMBLE_NOT_FOUND, "there is no route to the goal");
    trace_back(router, goal);
    leg_writer writer = {legs, capacity, {.size = sizeof *route}};
    write_legs(router, query, start, goal, &writer);
    *route = writer.route;
    return SURVEY_OK;
}
