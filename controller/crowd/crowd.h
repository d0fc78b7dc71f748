/* Many characters. A crowd runs the stages of one character's tick, each over all of them, and adds what
 * only many need: keeping them apart, letting them rest, and threads. */
#ifndef AMBLE_CROWD_CROWD_H
#define AMBLE_CROWD_CROWD_H

#include "controller/character/outcome.h"
#include "controller/crowd/solver.h"

enum { AMB_NO_TURN = INT32_MAX };

/* An id is a slot and that slot's generation. */
typedef struct amb_slot {
    amb_character *character;
    uint32_t generation;
    uint32_t turn;       /* its character's, when they were last listed */
    uint64_t lone_round; /* the last in which it was stepped alone */
} amb_slot;

/* How far a character has come in this tick. */
typedef enum amb_progress {
    AMB_RESTING,   /* it sits the tick out */
    AMB_DISTURBED, /* it would have, but a neighbour is coming */
    AMB_BODY_READ,
    AMB_PLANNED,
    AMB_GATHERED,
    AMB_MOVED,
    AMB_COMMITTED,
    AMB_REPORTED
} amb_progress;

/* A character's part in a tick, kept apart from it so that a pass over the crowd reads little memory. */
typedef struct amb_turn {
    amb_character *character;
    amb_progress progress;
    bool may_collide : 1;      /* it overlaps a neighbour, or its planes may not keep it out of one */
    bool driven : 1;           /* something took it past a plane, or further than it planned */
    bool on_heads : 1;         /* other characters hold it up */
    bool at_plane : 1;         /* it may have ended the tick touching another */
    bool involved : 1;         /* in shoving, so its entry among the shoves is in use */
    bool indexed : 1;          /* it had an interval before the turns were listed */
    bool over_bearer : 1;      /* it may stand on another in this tick, and so moves after that one */
    bool waiting : 1;          /* and has yet to */
    bool on_loose_body : 1;    /* its own move ended on one */
    amb_aabb reach;            /* where it may be during the tick */
    amble_character_id struck; /* the character that stopped its knock-back, or 0 */
    vec strike;                /* the velocity that it lost to that one */
} amb_turn;

/* What shoving needs of a turn. Few turns have any use for it. */
typedef struct amb_shove {
    vec sum;               /* of the moves that this round asks of it, in grains */
    double longest;        /* of those */
    vec way_off;           /* the heads that it is on */
    int links, next_links; /* of characters, between it and whatever drives them */
    bool moved;            /* in the last round */
    uint32_t listed_turn;  /* not this turn's own: the array also lists the turns involved */
} amb_shove;

/* A reach in single precision, from the index's origin, with the sorted axis first. */
typedef struct amb_interval {
    float low[3], high[3];
    uint32_t turn, slot;
} amb_interval;

/* For sweep and prune. */
typedef struct amb_neighbour_index {
    AMB_ARRAY(amb_interval) intervals;
    vec origin;
    int axis;
    float widest; /* interval, along the axis */
    bool current; /* it has an interval for each turn */
} amb_neighbour_index;

typedef struct amb_sort_key {
    vec key;
    uint32_t index;
} amb_sort_key;

typedef struct amb_island_place {
    uint32_t member;
    double load; /* the mass of those who ride it */
} amb_island_place;

/* A character in an island. */
typedef struct amb_member {
    uint32_t turn;
    vec lean;          /* on walls, beyond its move */
    vec request, made; /* the move that it last tried, and what came of that */
} amb_member;

/* What pushing works in. It stays empty in a world with no pushers. */
typedef struct amb_pushing {
    AMB_ARRAY(amb_sort_key) pushers;
    AMB_ARRAY(amb_island_place) places; /* room for one for each turn */
    /* Of the island at hand. */
    AMB_ARRAY(amb_member) members;
    AMB_ARRAY(amb_particle) particles;     /* one for each member */
    AMB_ARRAY(amb_constraint) links;       /* between members, as they were found */
    AMB_ARRAY(amb_sort_key) order;         /* of those */
    AMB_ARRAY(amb_constraint) constraints; /* the links in that order, and then walls */
} amb_pushing;

typedef struct amb_load_entry {
    amble_object body;
    int count;
} amb_load_entry;

typedef struct amb_crowd {
    amb_environment *environment;
    amble_parallel_for *parallel_for;
    void *parallel_user;
    AMB_ARRAY(amb_slot) slots;
    size_t first_free_slot; /* none before it is free */
    size_t count, resting_count;
    AMB_ARRAY(amb_turn) turns;       /* every enabled character, in order of slot */
    AMB_ARRAY(amb_shove) shoves;     /* room for one for each turn */
    AMB_ARRAY(amb_load_entry) loads; /* with room for two for every slot */
    AMB_ARRAY(uint32_t) found;       /* by a search, with room for every slot */
    amb_neighbour_index index;
    amb_pushing pushing;
    bool turns_current; /* no character has come or gone since they were listed */
} amb_crowd;

/* `stepped` says that the engine has just integrated its bodies over `seconds`. */
void amb_tick_crowd(amb_crowd *crowd, double seconds, bool stepped, amb_event_queue *events);

#endif
