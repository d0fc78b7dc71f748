/* What a survey holds: spots on a lattice, and the links between them. */
#ifndef AMBLE_SURVEY_GRAPH_H
#define AMBLE_SURVEY_GRAPH_H

#include "addons/navigation/survey/checks.h"
#include "amble/navigation/survey.h"

#define SURVEY_ARRAY(type)                                                                                   \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Makes room for `wanted` items in all. */
#define SURVEY_RESERVE(memory, array, wanted)                                                                \
    ((wanted) <= (array).capacity ||                                                                         \
     amb_survey_grow(memory, &(array).items, &(array).capacity, wanted, sizeof *(array).items))
#define SURVEY_ADD(memory, array, item)                                                                      \
    (SURVEY_RESERVE(memory, array, (array).count + 1) && ((array).items[(array).count++] = (item), true))
#define SURVEY_FREE(memory, array)                                                                           \
    (amb_survey_release(memory, (array).items, (array).capacity * sizeof *(array).items),                    \
     memset(&(array), 0, sizeof(array)))

typedef struct survey_memory {
    amble_allocator allocator;
    uint64_t bytes;
} survey_memory;

void *amb_survey_allocate(survey_memory *memory, size_t size);
void amb_survey_release(survey_memory *memory, void *block, size_t size);
bool amb_survey_grow(survey_memory *memory, void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Counted anticlockwise from the first axis, so the odd ones are diagonal. */
enum { HEADINGS = 8, NO_HEADING = HEADINGS };

typedef struct survey_cell {
    int32_t x, y;
} survey_cell;

typedef struct survey_spot {
    amble_vec3 position;
    survey_cell cell;
    uint32_t beside[HEADINGS]; /* the spot that it goes straight to, centre to centre, or AMBLE_NO_SPOT */
    uint32_t first_link;
    uint32_t next_in_cell;
    uint32_t returns_since; /* the round that found it a way to a start, or 0 */
    uint32_t tried_in;      /* the last round that sought it one */
    bool centred, open, swimming, submerged;
    bool overhangs; /* it stands on an edge, with nothing under its middle */
    bool fanned;    /* every heading has been tried for a way to a start */
} survey_spot;

/* The input that makes a link. */
typedef struct survey_move {
    float aim[3]; /* from the start */
    float takeoff;
    uint8_t jumps;
    bool runs_on;
} survey_move;

typedef struct survey_link {
    uint32_t from, to, next;
    float cost, seconds;
    survey_move move;
    uint8_t kind;
} survey_link;

typedef struct survey_leak {
    survey_link link;
    amble_vec3 last_ground, brink;
} survey_leak;

/* Floor that had no spot when it was found. */
typedef struct survey_floor {
    amble_vec3 position;
    uint32_t spots_tried; /* jumps to it have been sought from those before this */
} survey_floor;

typedef struct survey_work survey_work;

struct amble_survey {
    survey_memory memory;
    amble_survey_def def; /* with its zeros filled in, and without its lists */
    amble_settings settings;
    amble_vec3 origin, up, axes[2];
    SURVEY_ARRAY(survey_spot) spots;
    SURVEY_ARRAY(survey_link) links;
    SURVEY_ARRAY(survey_leak) leaks;
    SURVEY_ARRAY(survey_floor) floor;
    SURVEY_ARRAY(uint32_t) cells; /* a hash table, by open addressing, of the last spot made in each cell */
    size_t start_count;           /* the first spots */
    uint64_t trials, trials_waiting, ticks;
    survey_work *work; /* null once it is done */
};

static inline survey_cell cell_toward(survey_cell cell, int heading) {
    static const int8_t steps[HEADINGS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                              {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return (survey_cell){cell.x + steps[heading][0], cell.y + steps[heading][1]};
}

static inline int opposite_heading(int heading) { return (heading + HEADINGS / 2) % HEADINGS; }
static inline bool same_cell(survey_cell a, survey_cell b) { return a.x == b.x && a.y == b.y; }
static inline double distance_between(amble_vec3 a, amble_vec3 b) { return amble_length(amble_sub(a, b)); }
static inline double height_of(const amble_survey *survey, amble_vec3 point) {
    return amble_dot(point, survey->up);
}

static inline double level_distance(const amble_survey *survey, amble_vec3 a, amble_vec3 b) {
    return amble_length(amble_flatten(amble_sub(a, b), survey->up));
}

/* Two places in one cell that are nearer in height than half the character cannot be one above the other. */
static inline bool same_storey(const amble_survey *survey, amble_vec3 a, amble_vec3 b) {
    return fabs(height_of(survey, amble_sub(a, b))) <= survey->settings.height / 2;
}

survey_cell amb_survey_cell_at(const amble_survey *survey, amble_vec3 point);

/* At the height of `level`. */
amble_vec3 amb_survey_centre(const amble_survey *survey, survey_cell cell, amble_vec3 level);

/* The newest spot in a cell, or AMBLE_NO_SPOT. The others follow by `next_in_cell`. */
uint32_t amb_survey_first_in(const amble_survey *survey, survey_cell cell);

/* Whether the point's cell has a spot on its storey, of those from `oldest` on. */
bool amb_survey_has_spot_at(const amble_survey *survey, amble_vec3 point, uint32_t oldest);

uint32_t amb_survey_nearest(const amble_survey *survey, amble_vec3 point, double range);

/* These return false for want of memory. */
bool amb_survey_add_spot(amble_survey *survey, survey_spot spot);
bool amb_survey_add_link(amble_survey *survey, survey_link link);
bool amb_survey_mark_returns(amble_survey *survey, uint32_t round);

amble_leg amb_survey_leg_of(const amble_survey *survey, const survey_link *link);

#endif
