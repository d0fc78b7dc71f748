#include "controller/crowd/solver.h"

/* Passes that are left after the over-relaxed ones take back their overshoot, which would leave gaps. */
enum { max_relaxing_passes = 96, over_relaxed_passes = 80, max_holding_passes = 32 };

/* Over-relaxation passes a push down a queue of n in about n passes, rather than n squared. More than this
 * would take longer to settle than it saves. */
static const double most_relaxation = 1.8;

static amb_particle *particle_of(const amb_island *island, const amb_constraint *constraint, int side) {
    return &island->particles[constraint->particles[side]];
}

static double approach_of(const amb_island *island, const amb_constraint *constraint, int side) {
    return -dot(constraint->normals[side], particle_of(island, constraint, side)->move);
}

static void start_from_wanted(const amb_island *island) {
    for (size_t i = 0; i < island->particle_count; i++)
        island->particles[i].move = island->particles[i].wanted;
}

/* Each side that approaches gives up its share of the excess. Returns the most that one did. */
static double hold_back(const amb_island *island, const amb_constraint *constraint, bool restraining) {
    const double approaches[2] = {approach_of(island, constraint, 0), approach_of(island, constraint, 1)};
    const double closing = greater(approaches[0], 0) + greater(approaches[1], 0);
    /* One that does not push cannot count on the other's leaving, which may come to nothing. */
    const double excess = (restraining ? closing : approaches[0] + approaches[1]) - constraint->gap;
    double most = 0;
    for (int side = 0; side < 2 && excess > 0; side++) {
        amb_particle *particle = particle_of(island, constraint, side);
        if (approaches[side] <= 0 || (restraining && particle->pushes)) continue;
        const vec normal = constraint->normals[side];
        const double share = excess * approaches[side] / closing;
        particle->move = along(particle->move, normal, share / dot(normal, normal));
        most = greater(most, share);
    }
    return most;
}

/* Passes go each way in turn, as a queue may lie in either order. */
static void hold_all_back(const amb_island *island, bool restraining) {
    const size_t count = island->constraint_count;
    double most = INFINITY;
    for (int pass = 0; pass < max_holding_passes && most > island->tolerance; pass++) {
        most = 0;
        for (size_t i = 0; i < count; i++)
            most = greater(
                most, hold_back(island, &island->constraints[pass % 2 ? count - 1 - i : i], restraining));
    }
}

void amb_restrain_island(const amb_island *island) {
    start_from_wanted(island);
    hold_all_back(island, true);
    for (size_t i = 0; i < island->particle_count; i++)
        island->particles[i].wanted = island->particles[i].move;
}

void amb_hold_back_island(const amb_island *island) { hold_all_back(island, false); }

/* Returns by how much the two now close less, or more. */
static double relax(const amb_island *island, amb_constraint *constraint, double relaxation) {
    double inverse_mass = AMB_TINY, excess = -constraint->gap;
    for (int side = 0; side < 2; side++) {
        const vec normal = constraint->normals[side];
        inverse_mass += particle_of(island, constraint, side)->inverse_mass * dot(normal, normal);
        excess += approach_of(island, constraint, side);
    }
    const double change = greater(relaxation * excess / inverse_mass, -constraint->impulse);
    constraint->impulse += change;
    for (int side = 0; side < 2; side++) {
        amb_particle *particle = particle_of(island, constraint, side);
        particle->move = along(particle->move, constraint->normals[side], change * particle->inverse_mass);
    }
    return fabs(change) * inverse_mass;
}

/* Squeezed in a narrow wedge, a light one would shoot out at many times the speed of whoever pushes. */
static void limit_moves(const amb_island *island) {
    double fastest = 0;
    for (size_t i = 0; i < island->particle_count; i++)
        fastest = greater(fastest, length(island->particles[i].wanted));
    for (amb_particle *particle = island->particles; particle < island->particles + island->particle_count;
         particle++) {
        const double most = length(particle->wanted) + fastest, travel = length(particle->move);
        if (travel > most + island->tolerance) particle->move = scale(particle->move, most / travel);
    }
}

/* Returns whether any move changed. */
static bool relax_all(const amb_island *island) {
    const size_t count = island->constraint_count;
    /* The best for a queue of equal masses. */
    const double relaxation = lesser(2 / (1 + amble_sin(AMB_PI / (double)(count + 1))), most_relaxation);
    start_from_wanted(island);
    for (size_t i = 0; i < count; i++) island->constraints[i].impulse = 0;
    for (int pass = 0; pass < max_relaxing_passes; pass++) {
        double most = 0;
        for (size_t i = 0; i < count; i++)
            most = greater(
                most, relax(island, &island->constraints[i], pass < over_relaxed_passes ? relaxation : 1));
        if (most <= island->tolerance) return pass > 0;
    }
    return true;
}

bool amb_solve_island(const amb_island *island) {
    if (!relax_all(island)) return false;
    limit_moves(island);
    return true;
}
