/* What walkers know of each other and of obstacles: upright cylinders, as they were when the update began.
 * Nobody sees what another decides in the same update, so the order of walkers does not matter. */
#ifndef AMBLE_NAVIGATION_DISCS_H
#define AMBLE_NAVIGATION_DISCS_H

#include "amble/base.h"

/* A demand that others clear a lane. See right_of_way.c. */
typedef struct amb_claim {
    amble_vec3 direction;
    double length; /* of the lane, past touching */
    double rank;   /* the lowest goes first */
    uint64_t hops; /* 0 for no claim, 1 for a walker's own, and one more each time that it is passed on */
} amb_claim;

typedef enum amb_disc_kind {
    AMB_DISC_FIRM,     /* makes no room: an obstacle, or a character that the host drives */
    AMB_DISC_PUSHABLE, /* an obstacle that may be walked into */
    AMB_DISC_PARKED,   /* a walker whose trip is over. It makes room only for a claim */
    AMB_DISC_WALKER    /* does its half of the avoiding */
} amb_disc_kind;

typedef struct amb_disc {
    amble_vec3 centre, velocity;
    double radius, half_height;
    double reach;   /* how far from the centre it matters */
    uint64_t order; /* breaks ties: a character's id. Obstacles come after all of those */
    amb_disc_kind kind;
    bool travelling, arrived;
    bool leaping, poised; /* in a jump or a drop, or at the start of one */
    amble_vec3 landing;   /* of that */
    amble_vec3 goal;
    amb_claim claim; /* its rank is set even with no hops */
} amb_disc;

typedef struct amb_disc_entry {
    double centre[3], reach;
    uint32_t disc;
} amb_disc_entry;

typedef struct amb_disc_node {
    double low[3], high[3]; /* of its discs' centres */
    double reach;           /* the longest of theirs */
    uint32_t begin, end;    /* its entries */
    uint32_t second;        /* child, or 0 for a leaf. The first follows this node */
} amb_disc_node;

/* A k-d tree, which suits any density and any up. For n discs it needs n entries and 2n nodes. */
typedef struct amb_disc_tree {
    amb_disc *discs;
    amb_disc_entry *entries;
    amb_disc_node *nodes;
    uint32_t count;
} amb_disc_tree;

enum { AMB_MAX_NEIGHBOURS = 10 };

typedef struct amb_neighbours {
    const amb_disc *discs[AMB_MAX_NEIGHBOURS]; /* the nearest first */
    double gaps[AMB_MAX_NEIGHBOURS];           /* from the centre of the one who asked, to their reach */
    int count;
} amb_neighbours;

void amb_build_disc_tree(amb_disc_tree *tree);

/* The nearest others within `range` that `self` could walk into: not those overhead, or under its step. */
void amb_find_neighbours(const amb_disc_tree *tree, const amb_disc *self, amble_vec3 up, double step_height,
                         double range, amb_neighbours *found);

#endif
