/* Words and controls over the picture. Dear ImGui draws them, which is why this folder is C++. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "amble/amble.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Red, green and blue for each amble_ground_state. */
extern const float GROUND_COLOURS[3][3];

typedef struct Pointer {
    float x, y, wheel;
    bool is_down;
} Pointer;

/* The font gets every letter of `texts`, and a size that suits the screen. */
bool overlay_open(const char *const *texts, size_t count, int screen_height);
void overlay_close(void);

/* Everything below goes between these two. A null `pointer` leaves the controls alone. */
void overlay_begin(int width, int height, const Pointer *pointer);
void overlay_end(void);

/* Left out if it would cover an earlier one. */
void overlay_label(const char *text, float x, float y, bool is_major, float opacity);

/* In the top left corner. */
void overlay_caption(const char *text);

void overlay_legend(const char *const *ground_names);

typedef struct KeyHelp {
    const char *keys, *action; /* a null pair ends a list */
} KeyHelp;

typedef struct Hud {
    const char *mode, *ground, *locomotion, *clock, *event;
    amble_ground_state ground_state;
    double speed, base_speed; /* the first is relative to the second */
    double slope, step_seconds, frame_seconds;
    const char *title, *note, *notice; /* each may be null */
    const KeyHelp *keys;
} Hud;

void overlay_hud(const Hud *hud);

typedef struct Panel {
    double units_per_metre;
    const char *const *presets, *const *stations; /* each ends with null */
    amble_settings settings;                      /* this and the next two are edited in place */
    double jump_height, sprint_factor;
    int chosen_preset, chosen_station; /* set to -1 unless one was clicked */
    bool wants_export;
} Panel;

void overlay_panel(Panel *panel);
bool overlay_has_pointer(void);

#ifdef __cplusplus
}
#endif

#endif
