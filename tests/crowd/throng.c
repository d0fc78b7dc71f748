#include "tests/crowd/throng.h"

actor join(throng *all, const fixture *f, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    all->radii[all->count] = settings ? settings->radius : RADIUS;
    return all->members[all->count++] = spawn(f->world, mode, feet, settings);
}

double least_gap(const throng *all) {
    amble_vec3 feet[MAX_THRONG];
    double least = INFINITY;
    for (int i = 0; i < all->count; i++) {
        feet[i] = feet_of(all->members[i]);
        for (int k = 0; k < i; k++)
            least = fmin(least,
                         hypot(feet[i].x - feet[k].x, feet[i].y - feet[k].y) - all->radii[i] - all->radii[k]);
    }
    return least;
}

double random_rate(uint64_t *seed) { return 30 << (int)random_in(seed, 0, 4); }
