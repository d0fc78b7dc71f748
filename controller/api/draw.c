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
        vec next = along(along(centre, from, amble_cos(angle)), toward, amble_sin(angle));
        pen->draw(pen->user, last, next, colour);
        last = next;
    }
}

static vec colour_of(const amb_character *character) {
    return character->saved.input.mode == AMBLE_DYNAMIC ? dynamic_colour : kinematic_colour;
}

/* Its base has the colour of the ground zone. */
static void draw_flat_form(const line_pen *pen, const amb_character *character) {
    const amb_form form = amb_form_of(character);
    const vec ahead = scale(form.pose.x, form.half.x), left = scale(form.pose.y, form.half.y),
              rise = scale(form.pose.z, 2 * form.half.z), base = amb_feet(character),
              colours[2] = {zone_colours[character->saved.motion.ground_state], colour_of(character)};
    const bool is_box = form.shape == AMBLE_BOX;
    const vec rim[2] = {is_box ? add(ahead, left) : ahead, is_box ? sub(left, ahead) : left};
    const vec corners[5] = {rim[0], rim[1], negate(rim[0]), negate(rim[1]), rim[0]};
    for (int end = 0; end < 2; end++) {
        const vec centre = along(base, rise, end);
        if (!is_box) draw_arc(pen, centre, ahead, left, 1, colours[end]);
        for (int i = 0; is_box && i < 4; i++)
            pen->draw(pen->user, add(centre, corners[i]), add(centre, corners[i + 1]), colours[end]);
    }
    for (int i = 0; i < 4; i++)
        pen->draw(pen->user, add(base, corners[i]), add(add(base, rise), corners[i]), colours[1]);
    pen->draw(pen->user, add(base, rise),
              along(add(base, rise), amb_heading(&character->saved.motion), 2 * form.half.x), colours[1]);
}

/* Its outline as seen from above, from the side and from the front. */
static void draw_lent_form(const line_pen *pen, const amb_character *character) {
    enum { outline_points = 32 };
    const amb_form form = amb_form_of(character);
    const amb_convex core = amb_form_as_convex(&form, character->saved.motion.centre);
    const vec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, below = {0, 0, -AMB_SUPPORT_LEAN};
    for (int view = 0; view < 3; view++) {
        vec last = AMB_ZERO;
        for (int i = 0; i <= outline_points; i++) {
            const double angle = 2 * AMB_PI * (i + 0.5) / outline_points;
            const vec outward =
                along(along(below, axes[view], amble_cos(angle)), axes[view + 1], amble_sin(angle));
            const vec point =
                point_to_world(&core.pose, along(core.support(&form, outward), outward, form.margin));
            if (i > 0 && !same(point, last))
                pen->draw(pen->user, last, point,
                          view ? colour_of(character) : zone_colours[character->saved.motion.ground_state]);
            last = point;
        }
    }
    pen->draw(pen->user, core.pose.origin, along(core.pose.origin, core.pose.x, 2 * form.lent->half.x),
              colour_of(character));
}

static void draw_capsule(const line_pen *pen, const amb_character *character) {
    const amb_motion *motion = &character->saved.motion;
    double radius = character->config.settings.radius;
    const amb_form form = amb_form_of(character);
    const amb_segment axis = amb_form_axis(&form, motion->centre);
    const bool lies = form.shape == AMBLE_LYING_CAPSULE;
    const vec low = axis.from, high = add(low, axis.span), up = scale(form.pose.z, radius),
              ahead = scale(lies ? form.pose.x : motion->facing, radius), left = cross(form.pose.z, ahead),
              lengthwise = lies ? ahead : up, sides[2] = {lies ? up : ahead, left},
              colour = colour_of(character);
    draw_arc(pen, low, sides[0], sides[1], 1, colour);
    draw_arc(pen, high, sides[0], sides[1], 1, colour);
    for (int i = 0; i < 2; i++) {
        draw_arc(pen, low, sides[i], negate(lengthwise), 0.5, colour);
        draw_arc(pen, high, sides[i], lengthwise, 0.5, colour);
        pen->draw(pen->user, add(low, sides[i]), add(high, sides[i]), colour);
        pen->draw(pen->user, sub(low, sides[i]), sub(high, sides[i]), colour);
    }
    pen->draw(pen->user, high, along(high, ahead, 2), colour);
    double rim = sqrt(1 - square(character->config.slope_cosine));
    draw_arc(pen, along(motion->centre, up, -character->config.slope_cosine), scale(ahead, rim),
             scale(left, rim), 1, zone_colours[motion->ground_state]);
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
        const amble_character_shape shape = character->saved.motion.figure.shape;
        if (shape == AMBLE_LENT_SHAPE)
            draw_lent_form(&pen, character);
        else if (amb_has_flat_base(shape))
            draw_flat_form(&pen, character);
        else
            draw_capsule(&pen, character);
        draw_findings(&pen, character);
    }
    return amb_ok();
}
