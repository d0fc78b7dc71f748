#include "demo/draw/labels.h"

#include "demo/base/vector.h"
#include "demo/overlay/overlay.h"

#include <stdlib.h>

static const double FADE_SHARE = 0.25; /* of the distance, over which a label fades out */

typedef struct Label {
    const char *text;
    amble_vec3 position;
    double distance;
} Label;

typedef LIST(Label) Labels;

bool labels_open(const Scene *scene, int screen_height, Problem *problem) {
    LIST(const char *) texts = {0};
    for (size_t i = 0; i < scene->stations.count; i++) {
        LIST_ADD(texts, scene->stations.items[i].name);
        LIST_ADD(texts, scene->stations.items[i].note);
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        if (scene->bodies.items[i].label) LIST_ADD(texts, scene->bodies.items[i].label);
    }
    for (size_t i = 0; i < scene->characters.count; i++) LIST_ADD(texts, scene->characters.items[i].name);
    const bool opened = overlay_open(texts.items, texts.count, screen_height);
    free(texts.items);
    return opened || fail(problem, "this OpenGL driver cannot compile the shaders");
}

static int nearer_first(const void *a, const void *b) {
    const double difference = ((const Label *)a)->distance - ((const Label *)b)->distance;
    return (difference > 0) - (difference < 0);
}

/* Empties the list. */
static void draw_list(Labels *labels, const View *view, double distance, bool is_major) {
    for (size_t i = 0; i < labels->count; i++) {
        labels->items[i].distance = vec_distance(labels->items[i].position, view->eye);
    }
    if (labels->count) qsort(labels->items, labels->count, sizeof(Label), nearer_first);
    for (size_t i = 0; i < labels->count && labels->items[i].distance < distance; i++) {
        const Label *label = &labels->items[i];
        const double opacity = fmin(1, (1 - label->distance / distance) / FADE_SHARE);
        float x = 0;
        float y = 0;
        if (view_project(view, label->position, &x, &y))
            overlay_label(label->text, x, y, is_major, (float)opacity);
    }
    labels->count = 0;
}

void labels_draw(const Stage *stage, const View *view, double station_metres, double body_metres) {
    const Scene *scene = stage->scene;
    Labels labels = {0};
    for (size_t i = 0; i < scene->stations.count; i++) {
        const Station *station = &scene->stations.items[i];
        LIST_ADD(labels, ((Label){station->name, station->sign, 0}));
    }
    draw_list(&labels, view, station_metres * scene->units_per_metre, true);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        amble_body_state body;
        if (!scene->bodies.items[i].label || !stage_body(stage, i, &body)) continue;
        LIST_ADD(labels, ((Label){scene->bodies.items[i].label, body.position, 0}));
    }
    draw_list(&labels, view, body_metres * scene->units_per_metre, false);
    free(labels.items);
}
