/* A run that is being played, as a scene. Whatever the player does becomes the text of an event first, and
 * reaches the world through the scene reader, so a replay cannot differ. */
#ifndef DEMO_RECORDING_H
#define DEMO_RECORDING_H

#include "demo/run/falls.h"

#include <stdio.h>

typedef struct Recording {
    json_t *document; /* the level, and the player with no script */
    Scene scene;
    Stage stage;
    uint32_t player;
    Arena arena;
    LIST(const char *) events;
    double lowest;  /* that the player has been */
    json_t *expect; /* a list to write in place of the usual expectations, or null. It stays the caller's */
    FallWatch fall;
} Recording;

/* Takes over `document`, whose one character is the player. Close it even on failure. */
bool recording_open(Recording *recording, const char *name, json_t *document, ModelLoader *loader,
                    const StageOptions *options, Problem *problem);
void recording_close(Recording *recording);

/* Forgets what was played, and builds the world again. */
bool recording_restart(Recording *recording, const StageOptions *options, Problem *problem);

/* Applies an event with one action before the next tick, and takes it over. One that fails is not kept. */
bool recording_emit(Recording *recording, json_t *event, Problem *problem);

bool recording_tick(Recording *recording, Problem *problem);

/* `path` is where the file will be, so that it can name the level from there. */
void recording_write(const Recording *recording, FILE *file, const char *path);

/* Rounded to what matters at this scale, so that files stay readable. */
amble_vec3 tidy_vector(amble_vec3 v, double units_per_metre);
json_t *vector_json(amble_vec3 v);

/* The settings that differ from `usual`, as scene keys. */
json_t *settings_json(const amble_settings *settings, const amble_settings *usual);

/* As it would be written to a file, and with the same rounding. */
const char *json_text(Arena *arena, const json_t *value);

#endif
