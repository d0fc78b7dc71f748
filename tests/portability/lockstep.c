/* Plays the scenes, for comparison between platforms.
 *   lockstep record FILE [MODES...]  writes each frame's hashes, and the blobs from the middle of each scene.
 *                                    Fails unless each of the named movement modes was played
 *   lockstep resume FILE             fails unless those blobs, in new worlds, go on to the recorded hashes
 * With EXACT_BULLET it is linked with addons/lockstep/float_maths.c, and has a scene that needs that. */
#include "tests/game/arena.h"
#include "tests/portability/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A line is far shorter than this, but for a blob's hex digits. */
enum { LINE_SIZE = 2 * AMBLE_MAX_BLOB_SIZE + 100, MAX_MODES = 64, FEWEST_FRAMES_IN_A_MODE = 10 };

static const scene_plan plans[] = {
#ifdef EXACT_BULLET
    {"loose", 60, 1, 600, 10, .loose = true},
#else
    {"course", 60, 1, 900, 10, .surveyed = true},
    {"substeps", 45, 3, 180, 10, .drop_ins = true},
    {"moves", 60, 1, 1200, 20, .moves = true},
    {"crowd", 30, 1, 180, MAX_PLAYERS, .crowd = true},
    {"navigated", 30, 1, 120, 20, .crowd = true, .navigated = true},
    {"bullet_queries", 30, 1, 120, 8, .bullet_queries = true},
#endif
};

typedef struct tally {
    const char *name;
    int frames;
} tally;

static void count_modes(const scene *s, tally *modes) {
    for (size_t i = 0; i < s->plan->players; i++) {
        const actor who = s->players[i];
        const char *under = state_of(who).movement;
        for (tally *mode = modes; mode->name; mode++) {
            bool active = false;
            if (amble_character_get_movement(who.world, who.id, mode->name, &active, NULL, 0).code !=
                AMBLE_OK)
                active = strcmp(under, mode->name) == 0;
            mode->frames += active;
        }
    }
}

static void write_blob(FILE *file, const scene_plan *plan, const char *word, saved blob) {
    fprintf(file, "%s %s ", plan->name, word);
    for (size_t i = 0; i < blob.size; i++) fprintf(file, "%02x", blob.bytes[i]);
    fputc('\n', file);
}

static void write_blobs(FILE *file, const scene *s) {
    for (size_t i = 0; i < s->plan->players; i++) {
        write_blob(file, s->plan, "blob", save(s->players[i]));
        if (s->navigator) write_blob(file, s->plan, "trip", save_trip(s, i));
    }
}

static bool record_scenes(FILE *file, char **names, int name_count) {
    tally modes[MAX_MODES + 1] = {{NULL, 0}};
    CHECK(name_count <= MAX_MODES);
    for (int i = 0; i < name_count; i++) modes[i].name = names[i];
    for (const scene_plan *plan = plans; plan < plans + COUNT_OF(plans); plan++) {
        scene s = open_scene(plan, 0);
        for (int frame = 0; frame < plan->frames; frame++) {
            set_case("%s, frame %d", plan->name, frame);
            if (frame == plan->frames / 2) write_blobs(file, &s);
            play_scene(&s, frame);
            count_modes(&s, modes);
            const uint64_t blobs = digest_of_blobs(&s), reports = digest_of_reports(&s, frame);
            fprintf(file, "%s %d %016" PRIx64 " %016" PRIx64 "\n", plan->name, frame, blobs, reports);
        }
        if (plan->surveyed) fprintf(file, "%s survey %016" PRIx64 "\n", plan->name, digest_of_survey(&s));
        close_scene(&s);
    }
    bool covered = true;
    for (const tally *mode = modes; mode->name; mode++) {
        printf("%s: %d frames\n", mode->name, mode->frames);
        covered = covered && mode->frames >= FEWEST_FRAMES_IN_A_MODE;
    }
    if (!covered) fputs("The scenes play too little of a mode.\n", stderr);
    return covered;
}

/* Skips to the next line that starts with the scene's name and `word`, and returns the rest of it. */
static const char *read_line(FILE *file, const scene_plan *plan, const char *word) {
    static char line[LINE_SIZE];
    char start[100];
    const size_t length = (size_t)snprintf(start, sizeof start, "%s %s ", plan->name, word);
    while (fgets(line, sizeof line, file))
        if (strncmp(line, start, length) == 0) return line + length;
    fprintf(stderr, "The record lacks a line that starts \"%s\".\n", start);
    exit(EXIT_FAILURE);
}

static saved blob_from(const char *hex) {
    saved blob = {0};
    for (; blob.size < sizeof blob.bytes && hex[0] != '\n' && hex[0] && hex[1]; hex += 2)
        blob.bytes[blob.size++] = (unsigned char)strtoul((char[]){hex[0], hex[1], 0}, NULL, 16);
    return blob;
}

static bool resume_scene(FILE *file, const scene_plan *plan) {
    scene s = open_scene(plan, plan->frames / 2);
    for (size_t i = 0; i < plan->players; i++) {
        const saved blob = blob_from(read_line(file, plan, "blob"));
        restore(s.players[i], &blob);
        if (!s.navigator) continue;
        const saved trip = blob_from(read_line(file, plan, "trip"));
        CHECK_OK(amble_navigator_restore(s.navigator, s.players[i].id, trip.bytes, trip.size));
    }
    bool same = true;
    for (int frame = plan->frames / 2; same && frame < plan->frames; frame++) {
        char number[16];
        snprintf(number, sizeof number, "%d", frame);
        play_scene(&s, frame);
        same = digest_of_blobs(&s) == strtoull(read_line(file, plan, number), NULL, 16);
        if (!same) fprintf(stderr, "%s: the resumed run differs at frame %d.\n", plan->name, frame);
    }
    close_scene(&s);
    return same;
}

static bool resume_scenes(FILE *file) {
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(plans); i++) same = resume_scene(file, &plans[i]) && same;
    return same;
}

int main(int argc, char **argv) {
    const bool recording = argc >= 3 && strcmp(argv[1], "record") == 0;
    if (!recording && (argc != 3 || strcmp(argv[1], "resume") != 0)) {
        fputs("usage: lockstep record FILE [MODES...] | resume FILE\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[2], recording ? "wb" : "rb");
    if (!file) {
        perror(argv[2]);
        return EXIT_FAILURE;
    }
    const bool held = recording ? record_scenes(file, argv + 3, argc - 3) : resume_scenes(file);
    return fclose(file) == 0 && held ? EXIT_SUCCESS : EXIT_FAILURE;
}
