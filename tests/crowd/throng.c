#include "tests/crowd/throng.h"

#include <string.h>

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
            least = fmin(least, gap_at(xyz(feet[i].x - feet[k].x, feet[i].y - feet[k].y,
                                           is_lying() ? all->radii[i] - all->radii[k] : 0),
                                       (all->radii[i] + all->radii[k]) / RADIUS));
    }
    return least;
}

double random_rate(uint64_t *seed) { return 30 << (int)random_in(seed, 0, 4); }

void run_backward(void *user, size_t count, void (*work)(void *job, size_t begin, size_t end), void *job) {
    (void)user;
    for (size_t i = count; i-- > 0;) work(job, i, i + 1);
}

void save_all(const throng *all, snapshot *saved) {
    memset(saved, 0, sizeof *saved);
    for (int i = 0; i < all->count; i++)
        CHECK_OK(amble_character_save(all->members[i].world, all->members[i].id, saved->bytes[i],
                                      AMBLE_MAX_BLOB_SIZE, &saved->sizes[i]));
}

void restore_all(const throng *all, const snapshot *saved) {
    for (int i = 0; i < all->count; i++)
        CHECK_OK(amble_character_restore(all->members[i].world, all->members[i].id, saved->bytes[i],
                                         saved->sizes[i]));
}

amble_settings shaped(double shape) {
    amble_settings settings = amble_default_settings(1);
    settings.shape = (uint32_t)shape;
    if (settings.shape == AMBLE_LYING_CAPSULE) settings.length = 1.2;
    return settings;
}
