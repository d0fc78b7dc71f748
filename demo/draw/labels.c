#include "demo/draw/labels.h"

#include "demo/base/vector.h"
#include "demo/overlay/overlay.h"

#include <stdlib.h>

static const double FADE_SHARE = 0.25; /* of the distance, over which a label fades out */
static const double NEAR_STATION_METRES = 17, NEAR_BODY_METRES = 12;
static const double NAME_HEIGHT_SHARE = 1.2;

typedef struct Label {
    const char *text;
    amble_vec3 position;
    amble_object body; /* which does not hide its own label */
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

static bool is_hidden(const Stage *stage, const View *view, const Label *label) {
    amble_query_filter filter = amble_default_query_filter();
    filter.mask = ~BULLET_CHARACTER_GROUP;
    filter.ignore = label->body;
    AMBLE_SIZED(amble_hit, hit);
    return amble_sim_ray(stage->sim, view->eye, label->position, &filter, &hit).code == AMBLE_OK;
}

/* Empties the list. */
static void draw_list(Labels *labels, const Stage *stage, const View *view, LabelRange range, bool is_major) {
    const double limit =
        (is_major ? range.station_metres : range.body_metres) * stage->scene->units_per_metre;
    for (size_t i = 0; i < labels->count; i++) {
        labels->items[i].distance = vec_distance(labels->items[i].position, range.centre);
    }
    if (labels->count) qsort(labels->items, labels->count, sizeof(Label), nearer_first);
    for (size_t i = 0; i < labels->count && labels->items[i].distance < limit; i++) {
        const Label *label = &labels->items[i];
        const double opacity = fmin(1, (1 - label->distance / limit) / FADE_SHARE);
        float x = 0;
        float y = 0;
        if (view_project(view, label->position, &x, &y) &&
            !(range.walls_hide && is_hidden(stage, view, label)))
            overlay_label(label->text, x, y, is_major, (float)opacity);
    }
    labels->count = 0;
}

LabelRange labels_near(amble_vec3 position) {
    return (LabelRange){position, NEAR_STATION_METRES, NEAR_BODY_METRES, true};
}

void labels_draw(const Stage *stage, const View *view, LabelRange range) {
    const Scene *scene = stage->scene;
    Labels labels = {0};
    for (size_t i = 0; i < scene->stations.count; i++) {
        const Station *station = &scene->stations.items[i];
        LIST_ADD(labels, ((Label){station->name, station->sign, 0, 0}));
    }
    draw_list(&labels, stage, view, range, true);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        amble_body_state body;
        if (!scene->bodies.items[i].label || !stage_body(stage, i, &body)) continue;
        LIST_ADD(labels, ((Label){scene->bodies.items[i].label, body.position, stage->bodies[i], 0}));
    }
    draw_list(&labels, stage, view, range, false);
    free(labels.items);
}

bool is_behind_character(const Stage *stage, amble_vec3 eye, amble_vec3 point) {
    amble_query_filter filter = amble_default_query_filter();
    filter.mask = BULLET_CHARACTER_GROUP;
    AMBLE_SIZED(amble_hit, hit);
    return amble_sim_ray(stage->sim, eye, point, &filter, &hit).code == AMBLE_OK;
}

void label_point(const View *view, const char *text, amble_vec3 point) {
    float x = 0;
    float y = 0;
    if (view_project(view, point, &x, &y)) overlay_label(text, x, y, false, 1);
}

void label_character(const Stage *stage, size_t index, const View *view, double blend) {
    AMBLE_SIZED(amble_view, pose);
    amble_character_get_view(stage->world, stage->characters[index].id, blend, &pose);
    const double height = NAME_HEIGHT_SHARE * stage_character(stage, index).height;
    label_point(view, stage->scene->characters.items[index].name, vec_along(pose.position, pose.up, height));
}
