/* Plastic contacts among point masses that do not turn. It works on one tick's moves, in place of velocities.
 */
#ifndef AMBLE_CROWD_SOLVER_H
#define AMBLE_CROWD_SOLVER_H

#include "controller/vec.h"

typedef struct amb_particle {
    vec wanted, move;
    double inverse_mass;
    bool pushes; /* otherwise it only passes on the pushes that it gets */
} amb_particle;

/* The two may close the gap, and no more. */
typedef struct amb_constraint {
    uint32_t particles[2];
    vec normals[2]; /* away from the other; of each, only the part that its particle can move along */
    double gap;     /* not negative */
    double impulse;
} amb_constraint;

/* Constraints are relaxed in their order. Moves are found to within `tolerance`. */
typedef struct amb_island {
    amb_particle *particles;
    amb_constraint *constraints;
    size_t particle_count, constraint_count;
    double tolerance;
} amb_island;

/* Takes from the wanted moves of those that do not push whatever would. */
void amb_restrain_island(const amb_island *island);

/* Finds the moves that are nearest to those wanted, by mass. None gains more than the longest of those, so
 * some may have to be held back afterwards. Returns whether any differs. */
bool amb_solve_island(const amb_island *island);

/* Shortens moves until none goes into another. Nobody is pushed by this, so it needs few passes whatever the
 * masses. */
void amb_hold_back_island(const amb_island *island);

#endif
