/* The stages of amble check. docs/checking.md describes what they find. */
#ifndef DEMO_CHECK_H
#define DEMO_CHECK_H

#include "amble/navigation/survey.h"
#include "demo/base/vector.h"
#include "demo/check/progress.h"
#include "demo/draw/geometry.h"
#include "demo/play/level.h"

typedef enum FindingKind { FINDING_LEAK, FINDING_TRAP, FINDING_UNREACHABLE, FINDING_KINDS } FindingKind;

/* Ends with null. */
extern const char *const FINDING_NAMES[];

/* Why what the survey found is no finding after all. */
typedef enum Doubt { DOUBT_NONE, DOUBT_NOT_REPLAYED, DOUBT_MOVING_BODY } Doubt;

enum { MAX_WAYS = 8 };
enum { MAX_LISTED_PATCHES = 10 }; /* of unreachable floor, in the text and on the map */

typedef struct Finding {
    FindingKind kind;
    Doubt doubt;
    size_t number; /* among those of its kind, from 1 */
    amble_vec3 position;
    LIST(amble_vec3) points; /* the rim of a leak, or else the floor */
    Bounds bounds;           /* of the points */
    double area;             /* of the floor, in square metres */
    uint32_t ways[MAX_WAYS]; /* the survey's leaks or spots that a replay may head for, the best first */
    size_t way_count;

    bool accepted;
    const char *replay; /* its path, or null */
} Finding;

typedef struct Check {
    const Arguments *arguments;
    Arena arena;
    Level level;
    Recording recording;
    Progress progress;
    amble_settings player;
    double metre, jump_height;
    double horizon; /* seconds in which the moving bodies do all that they will; 0 if there are none */
    amble_survey *survey;
    amble_survey_info info;
    double *spot_areas, reached_area; /* in square metres */
    LIST(Finding) findings;
} Check;

/* Surveys the level's scenery from the spawn point. */
bool explore(Check *check, Problem *problem);

/* Sets `spot_areas` and `reached_area`. */
void measure_floor(Check *check);

/* In cells of the lattice, with the height for z. */
amble_vec3 lattice_point(const Check *check, amble_vec3 point);

/* What the survey leaves out: platforms and loose bodies. */
bool is_moving_solid(const SceneBody *body);

/* The triangles of what it takes in. */
Vertices scenery_triangles(const Scene *scene);

/* Each adds to the findings. */
void find_leaks(Check *check);
bool find_traps(Check *check, Problem *problem);
void find_unreachable(Check *check);

/* Plays from the spawn point to a leak or a trap in `check->recording`, with the whole level running. It
 * returns whether the player got there. */
bool replay_finding(Check *check, Finding *finding, Problem *problem);
bool write_replay(Check *check, const Finding *finding, Problem *problem);

typedef struct Accepted {
    FindingKind kind;
    amble_vec3 position;
    Bounds bounds; /* if it has any */
} Accepted;

typedef LIST(Accepted) AcceptedList;

bool read_accepted(const char *path, AcceptedList *list, Problem *problem);

/* Marks the findings, and returns how many of the list's leaks and traps match none. */
size_t apply_accepted(Check *check, const AcceptedList *list);

/* The leaks and traps that are not accepted. */
size_t count_new_flaws(const Check *check);

void print_report(const Check *check, FILE *file);
bool write_json(const Check *check, FILE *file, Problem *problem);
bool write_map(const Check *check, FILE *file, Problem *problem);

static inline amble_spot spot_at(const Check *check, uint32_t index) {
    AMBLE_SIZED(amble_spot, spot);
    amble_survey_get_spot(check->survey, index, &spot);
    return spot;
}

static inline void finding_add_point(Finding *finding, amble_vec3 point) {
    LIST_ADD(finding->points, point);
    bounds_add(&finding->bounds, point);
}

/* Whether a point is in the bounds, or within `margin` of each side. */
static inline bool bounds_hold(const Bounds *bounds, amble_vec3 point, double margin) {
    const amble_vec3 below = vec_sub(bounds->min, point), above = vec_sub(point, bounds->max);
    return fmax(fmax(below.x, below.y), fmax(fmax(below.z, above.x), fmax(above.y, above.z))) <= margin;
}

/* The area of that many cells of the lattice, in square metres. */
static inline double area_of(const Check *check, size_t cells) {
    const double side = check->info.spacing / check->metre;
    return (double)cells * side * side;
}

#endif
