/* Debug drawing. */
#include "controller/api/checks.h"

enum { circle_segments = 24 };

static const vec kinematic_colour = {0.3, 0.6, 1}, dynamic_colour = {1, 0.6, 0.2},
                 contact_colour = {1, 0.2, 0.2};
static const vec face_colour = {1, 1, 1}, probe_colour = {1, 0.3, 1};
/* The ground zone's, by amble_ground_state. */
static const vec zone_colours[] = {{0.6, 0.6, 0.6}, {1, 0.9, 0.1}, {0.2, 1, 0.3}};

typedef struct line_pen {
    amble_draw_line *draw;
    void *user;
} line_pen;

/* From `centre + from`, turning toward `centre + toward`. */
static void draw_arc(const line_pen *pen, vec centre, vec from, vec toward, double turns, vec colour) {
    vec last = add(centre, from);
    for (int i = 1; i <= (int)(circle_segments * turns); i++) {
        double angle = 2 * AMB_PI * i / circle_segments;
        vec next = along(along(centre, from, cos(angle)), toward, sin(angle));
        pen->draw(pen->user, last, next, colour);
        last = next;
    }
}

static void draw_capsule(const line_pen *pen, const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    double radius = character->config.settings.radius;
    vec low = motion->centre, high = add(low, amb_span(character)), up = scale(motion->up, radius);
    vec sides[2] = {scale(motion->facing, radius), cross(up, motion->facing)};
    vec colour = character->saved.input.mode == AMBLE_DYNAMIC ? dynamic_colour : kinematic_colour;
    draw_arc(pen, low, sides[0], sides[1], 1, colour);
    draw_arc(pen, high, sides[0], sides[1], 1, colour);
    for (int i = 0; i < 2; i++) {
        draw_arc(pen, low, sides[i], negate(up), 0.5, colour);
        draw_arc(pen, high, sides[i], up, 0.5, colour);
        pen->draw(pen->user, add(low, sides[i]), add(high, sides[i]), colour);
        pen->draw(pen->user, sub(low, sides[i]), sub(high, sides[i]), colour);
    }
    pen->draw(pen->user, high, along(high, sides[0], 2), colour);
    double rim = sqrt(1 - square(character->config.slope_cosine));
    draw_arc(pen, along(low, up, -character->config.slope_cosine), scale(sides[0], rim), scale(sides[1], rim),
             1, zone_colours[motion->ground_state]);
}

static void draw_findings(const line_pen *pen, const amb_character *character) {
    const amb_ground *ground = &character->saved.motion.ground;
    double size = character->config.settings.radius;
    for (const amb_touch *touch = character->cache.touches;
         touch < character->cache.touches + character->cache.touch_count; touch++)
        pen->draw(pen->user, touch->point, along(touch->point, touch->normal, size), contact_colour);
    if (character->saved.motion.ground_found) {
        pen->draw(pen->user, ground->point, along(ground->point, ground->near_normal, size / 2), face_colour);
        pen->draw(pen->user, ground->point, along(ground->point, ground->far_normal, size / 2), face_colour);
    }
    if (character->cache.probed)
        pen->draw(pen->user, character->cache.probe_from, character->cache.probe_to, probe_colour);
}

amble_result amble_world_debug_draw(const amble_world *world, amble_draw_line *draw, void *user) {
    AMB_REQUIRE_SET(world);
    AMB_REQUIRE_SET(draw);
    const line_pen pen = {draw, user};
    for (size_t slot = 0; slot < world->crowd.slots.count; slot++) {
        const amb_character *character = amb_active_at(&world->crowd, slot);
        if (!character) continue;
        draw_capsule(&pen, character);
        draw_findings(&pen, character);
    }
    return amb_ok();
}
