/* Replays between processes, and measures how well replays hold.
 *   replay record FILE    plays some runs and writes their blobs
 *   replay check FILE     fails unless each replays bit for bit, from the middle
 *   replay measure        prints the manual's table
 *   replay corpus FOLDER  writes blobs to start fuzz_restore from */
#include "tests/game/arena.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 12, FRAMES = 240 };
enum { MEASURED_RUNS = 2000, MEASURED_RATE = 60, MEASURED_FRAMES = 15 };

static saved blobs[FRAMES + 1];

static bool exchange_runs(const char *path, bool writing) {
    FILE *file = fopen(path, writing ? "wb" : "rb");
    bool held = file != NULL;
    for (uint64_t seed = 0; held && seed < RUNS; seed++) {
        arena a = open_arena(numbered_plan(seed, AMBLE_KINEMATIC));
        if (writing) record(&a, blobs, FRAMES);
        held = writing ? fwrite(blobs, sizeof blobs, 1, file) == 1
                       : fread(blobs, sizeof blobs, 1, file) == 1 &&
                             replays(&a, blobs, FRAMES / 2, FRAMES / 2, seed >= RUNS / 2);
        close_fixture(&a.f);
        if (!held) fprintf(stderr, "run %d failed\n", (int)seed);
    }
    if (!file) perror(path);
    return file && fclose(file) == 0 && held;
}

static bool write_corpus(const char *folder) {
    bool written = true;
    for (uint64_t seed = 0; written && seed < 200; seed++) {
        arena a = open_arena(numbered_plan(seed, (amble_mode)(seed / 4 % 2)));
        record(&a, blobs, FRAMES);
        close_fixture(&a.f);
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%s/blob-%d", folder, (int)seed);
        FILE *file = fopen(path, "wb");
        written = file && fwrite(blobs[FRAMES].bytes, blobs[FRAMES].size, 1, file) == 1;
        written = file && fclose(file) == 0 && written;
        if (!written) perror(path);
    }
    return written;
}

static bool touches_a_crate(const arena *a) {
    AMBLE_SIZED(amble_contact, contact);
    for (uint32_t i = 0; amble_character_get_contact(a->who.world, a->who.id, i, &contact).code == AMBLE_OK;
         i++)
        for (int k = 0; k < CRATE_COUNT; k++)
            if (contact.object == a->crates[k]) return true;
    return false;
}

/* How far a replay ends from the original. Crates get back their poses and velocities, which is all that
 * Bullet lets a host restore. Negative if there are crates, but none was touched. */
static double replay_error(arena_plan plan) {
    arena a = open_arena(plan);
    record(&a, blobs, FRAMES);
    amble_body_state crates[CRATE_COUNT];
    for (int i = 0; plan.crates && i < CRATE_COUNT; i++) crates[i] = body_state(&a.f, a.crates[i]);
    bool counts = !plan.crates;
    for (int frame = FRAMES; frame < FRAMES + MEASURED_FRAMES; frame++) {
        play_frame(&a, frame, false);
        counts = counts || touches_a_crate(&a);
    }
    const amble_vec3 end = feet_of(a.who);
    for (int i = 0; plan.crates && i < CRATE_COUNT; i++) {
        CHECK_OK(amble_sim_set_pose(a.f.sim, a.crates[i], crates[i].position, crates[i].rotation));
        CHECK_OK(amble_sim_set_velocity(a.f.sim, a.crates[i], &crates[i].velocity, &crates[i].spin));
    }
    rewind_arena(&a, FRAMES);
    restore(a.who, &blobs[FRAMES]);
    for (int frame = FRAMES; frame < FRAMES + MEASURED_FRAMES; frame++) play_frame(&a, frame, false);
    double error = apart(feet_of(a.who), end);
    close_fixture(&a.f);
    return counts ? error : -1;
}

static int compare_numbers(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void measure(amble_mode mode, bool crates) {
    static double errors[MEASURED_RUNS];
    size_t count = 0, exact = 0;
    for (uint64_t seed = 0; seed < MEASURED_RUNS; seed++) {
        double error = replay_error((arena_plan){seed, MEASURED_RATE, 1, mode, crates});
        if (error >= 0) errors[count++] = error * 1000;
        exact += error == 0;
    }
    if (count == 0) return;
    qsort(errors, count, sizeof errors[0], compare_numbers);
    printf("| %s | %s | %zu | %zu | %.1f | %.1f | %.1f |\n", mode == AMBLE_DYNAMIC ? "Dynamic" : "Kinematic",
           crates ? "loose crates" : "static and host-driven", count, exact, errors[count / 2],
           errors[count * 95 / 100], errors[count - 1]);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "record") == 0) return !exchange_runs(argv[2], true);
    if (argc == 3 && strcmp(argv[1], "check") == 0) return !exchange_runs(argv[2], false);
    if (argc == 3 && strcmp(argv[1], "corpus") == 0) return !write_corpus(argv[2]);
    if (argc != 2 || strcmp(argv[1], "measure") != 0) {
        fputs("usage: replay record FILE | check FILE | measure | corpus FOLDER\n", stderr);
        return 2;
    }
    puts("| Mode | Bodies met | Replays | Exact | Median error, mm | 95th percentile | Worst "
         "|\n|---|---|---|---|---|---|---|");
    for (int row = 0; row < 4; row++) measure((amble_mode)(row % 2), row >= 2);
    return 0;
}
