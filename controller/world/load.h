/* Where a character's weight or push acts on a loose body. Bullet gives a contact one friction direction,
 * taken from its velocity. An off-centre load sets that direction on every step, and a resting crate skates
 * along the other. So where the body's contacts would bear the torque anyway, the load acts at its centre. */
#ifndef AMBLE_LOAD_H
#define AMBLE_LOAD_H

#include "controller/vec.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { AMB_MAX_LOAD_SUPPORTS = 16 };

typedef struct amb_load {
    amble_object body;
    vec centre, point, direction; /* the body's centre of mass; where the load acts, and its unit direction */
    double contact_range;         /* how far a point may drift and still be the same contact */
    int support_count;
    vec supports[AMB_MAX_LOAD_SUPPORTS];
} amb_load;

/* Starts as all zeros. A box's contacts with a mesh come and go, so a supported load stays so for a while. */
typedef struct amb_load_history {
    AMB_ARRAY(struct amb_supported_load) loads; /* the last on each body, in order of id */
    uint64_t tick;                              /* at which old ones were last dropped */
} amb_load_history;

/* How far the load's line passes from the centre. */
static inline double amb_load_lever(const amb_load *load) {
    return length(flatten(sub(load->point, load->centre), load->direction));
}

/* Takes one of the body's contacts. `normal` points out of the body. */
void amb_load_add_contact(amb_load *load, vec point, vec normal);
/* Whether the contacts that oppose the load surround both its point and the body's centre. */
bool amb_load_acts_at_centre(amb_load_history *history, amb_memory *memory, const amb_load *load,
                             uint64_t tick);
void amb_load_history_free(amb_load_history *history, amb_memory *memory);

#ifdef __cplusplus
}
#endif

#endif
