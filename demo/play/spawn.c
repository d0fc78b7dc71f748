#include "demo/play/spawn.h"

#include "demo/base/vector.h"
#include "demo/draw/geometry.h"

#include <stdlib.h>

enum { CANDIDATES = 400, BEARINGS = 8, INSIDE_TESTS = 32 };

/* Lengths are in metres. */
static const double FLOOR_COSINE = 0.85;
static const double PLANE_REACH = 20;
static const double LIFT = 0.08; /* of the feet, enough to clear a floor that slopes */
static const double SAME_STOREY = 1, ENOUGH_ELBOW_ROOM = 3, LONGEST_VIEW = 50;
static const double CENTRAL_WEIGHT = 0.5, LOW_WEIGHT = 0.3;

typedef struct Candidate {
    amble_vec3 position, facing;
    double score;
} Candidate;

typedef struct Search {
    Stage *stage;
    amble_vec3 up;
    double metre;
    amble_settings person;
    Vertices vertices;
    Bounds bounds;
    Candidate candidates[CANDIDATES];
    size_t count;
} Search;

/* `side` is 1 for a floor's front, and -1 for a model that is wound the other way. */
static double floor_area(const Search *search, const Vertex *corners, double side) {
    if (side * vec_dot(vertex_normal(corners), search->up) < FLOOR_COSINE) return 0;
    const amble_vec3 a = vertex_position(corners);
    return vec_length(vec_cross(vec_sub(vertex_position(corners + 1), a),
                                vec_sub(vertex_position(corners + 2), a))) /
           2;
}

/* The nth of a sequence that covers a triangle evenly. */
static amble_vec3 point_in(const Vertex *corners, size_t n) {
    const double along = sqrt(fmod(0.5 + 0.7548776662 * (double)n, 1));
    const double across = fmod(0.5 + 0.5698402910 * (double)n, 1);
    return vec_mix(vertex_position(corners),
                   vec_mix(vertex_position(corners + 1), vertex_position(corners + 2), across), along);
}

static void note_hit(void *blocked, const amble_hit *hit) { *(bool *)blocked |= hit->distance < 0; }

static bool has_room(const Search *search, amble_shape_id capsule, amble_vec3 feet) {
    const amble_vec3 z = {0, 0, 1};
    const amble_vec3 axis = vec_cross(z, search->up);
    const amble_quat upright = vec_length(axis) > 1e-6
                                   ? (amble_quat){axis.x, axis.y, axis.z, 1 + search->up.z}
                                   : (amble_quat){0, 0, 0, 1};
    bool blocked = false;
    amble_sim_contact_test(search->stage->sim, capsule,
                           vec_along(feet, search->up, search->person.height / 2), upright, NULL, note_hit,
                           &blocked);
    return !blocked;
}

static void scatter_candidates(Search *search, double side) {
    const Vertices *vertices = &search->vertices;
    amble_shape_def def = amble_default_shape_def(AMBLE_SHAPE_CAPSULE);
    def.radius = search->person.radius;
    def.height = fmax(search->person.height, 2 * def.radius); /* a box or a cylinder may be squatter */
    amble_shape_id capsule = 0;
    amble_sim_create_shape(search->stage->sim, &def, &capsule);
    double total = 0;
    for (size_t i = 0; i < vertices->count; i += 3) total += floor_area(search, &vertices->items[i], side);
    double passed = 0;
    for (size_t i = 0, n = 0; total > 0 && i < vertices->count; i += 3) {
        passed += floor_area(search, &vertices->items[i], side);
        for (; n < CANDIDATES && ((double)n + 0.5) / CANDIDATES * total <= passed; n++) {
            const amble_vec3 feet =
                vec_along(point_in(&vertices->items[i], n), search->up, LIFT * search->metre);
            if (has_room(search, capsule, feet)) search->candidates[search->count++].position = feet;
        }
    }
}

/* Faces the candidate along its longest view, and returns its shortest. */
static double look_around(const Search *search, Candidate *candidate) {
    const amble_vec3 eye = vec_along(candidate->position, search->up, search->person.height / 2);
    double shortest = INFINITY;
    double longest = -1;
    for (int i = 0; i < BEARINGS; i++) {
        const amble_vec3 bearing =
            vec_turn(vec_level(vec(1, 0, 0), search->up), search->up, 2 * M_PI * i / BEARINGS);
        AMBLE_SIZED(amble_hit, hit);
        const amble_vec3 end = vec_along(eye, bearing, LONGEST_VIEW * search->metre);
        const bool met = amble_sim_ray(search->stage->sim, eye, end, NULL, &hit).code == AMBLE_OK;
        if (met) shortest = fmin(shortest, hit.distance);
        if ((met ? hit.distance : 0) <= longest) continue; /* an empty horizon is no view */
        longest = met ? hit.distance : 0;
        candidate->facing = bearing;
    }
    return shortest;
}

static void score(const Search *search, Candidate *candidate) {
    size_t same_storey = 0;
    size_t lower = 0;
    for (size_t i = 0; i < search->count; i++) {
        const double rise = vec_dot(vec_sub(candidate->position, search->candidates[i].position), search->up);
        same_storey += fabs(rise) <= SAME_STOREY * search->metre;
        lower += rise > SAME_STOREY * search->metre;
    }
    const double off_centre =
        vec_length(vec_cross(vec_sub(candidate->position, bounds_centre(&search->bounds)), search->up));
    candidate->score = ((double)same_storey - LOW_WEIGHT * (double)lower) / (double)search->count +
                       fmin(1, look_around(search, candidate) / (ENOUGH_ELBOW_ROOM * search->metre)) -
                       CENTRAL_WEIGHT * off_centre / bounds_radius(&search->bounds);
}

/* How far above `feet` the triangle is, or infinity if it is not above them. */
static double height_above(const Vertex *corners, amble_vec3 feet, amble_vec3 up) {
    const amble_vec3 normal = vertex_normal(corners);
    const double facing = vec_dot(normal, up);
    for (int i = 0; i < 3; i++) {
        const amble_vec3 from = vec_sub(vertex_position(corners + i), feet);
        const amble_vec3 to = vec_sub(vertex_position(corners + (i + 1) % 3), feet);
        if (facing * vec_dot(vec_cross(from, to), up) < 0) return INFINITY;
    }
    const double height = vec_dot(vec_sub(vertex_position(corners), feet), normal) / facing;
    return height > 0 ? height : INFINITY;
}

/* Whether the first thing overhead is the back of a face, as it is within a closed block. */
static bool is_inside(const Search *search, amble_vec3 feet) {
    double nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < search->vertices.count; i += 3) {
        const Vertex *corners = &search->vertices.items[i];
        const double height = height_above(corners, feet, search->up);
        if (height >= nearest) continue;
        nearest = height;
        inside = vec_dot(vertex_normal(corners), search->up) > 0;
    }
    return inside;
}

static int better_first(const void *a, const void *b) {
    const double difference = ((const Candidate *)b)->score - ((const Candidate *)a)->score;
    return (difference > 0) - (difference < 0);
}

bool find_spawn(Stage *stage, const amble_settings *person, Station *spawn) {
    const Scene *scene = stage->scene;
    const double metre = scene->units_per_metre;
    Search search = {.stage = stage, .up = scene->up, .metre = metre, .person = *person};
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        if (body->def.type != AMBLE_BODY_STATIC || body->def.sensor) continue;
        add_shape(&search.vertices, &body->shape, (Pose){body->def.position, body->def.rotation},
                  body->colour, PLANE_REACH * metre);
    }
    for (size_t i = 0; i < search.vertices.count; i++)
        bounds_add(&search.bounds, vertex_position(&search.vertices.items[i]));
    scatter_candidates(&search, 1);
    if (search.count == 0) scatter_candidates(&search, -1);
    for (size_t i = 0; i < search.count; i++) score(&search, &search.candidates[i]);
    qsort(search.candidates, search.count, sizeof(Candidate), better_first);

    size_t best = 0;
    while (best < search.count && best < INSIDE_TESTS && is_inside(&search, search.candidates[best].position))
        best++;
    if (best == search.count || best == INSIDE_TESTS) best = 0; /* floors with no undersides look the same */
    const Candidate above = {
        vec_along(bounds_centre(&search.bounds), search.up, bounds_radius(&search.bounds)), {1, 0, 0}, 0};
    const Candidate *chosen = search.count ? &search.candidates[best] : &above;
    *spawn = (Station){.name = "Start", .note = "", .position = chosen->position, .facing = chosen->facing};
    free(search.vertices.items);
    return search.count > 0;
}
