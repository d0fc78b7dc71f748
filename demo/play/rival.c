#include "demo/play/rival.h"

#include "demo/draw/characters.h"
#include "demo/draw/labels.h"

static const double APART_RADII = 3; /* how far to the character's left it starts */
static const Colour COLOUR = {0.86F, 0.22F, 0.25F, true};

/* Beside the character, or as near to that as there is ground and room. */
static void join(Rival *rival, const Stage *stage) {
    const StageCharacter *character = &stage->characters[rival->character];
    const amble_state state = stage_character(stage, rival->character);
    const amble_vec3 aside =
        vec_scale(vec_cross(state.up, state.facing), APART_RADII * rival->settings.radius);
    rival->now = state.position;
    amble_character_predict_move(stage->world, character->id, aside, &rival->now);
    rival->before = rival->now;
    rival->up = state.up;
    rival->teleports = character->teleports;
    bullet_walker_place(rival->walker, rival->now, rival->up);
}

void rival_open(Rival *rival, const Stage *stage, size_t character) {
    *rival = (Rival){.character = character, .settings.size = sizeof rival->settings};
    amble_character_get_settings(stage->world, stage->characters[character].id, &rival->settings);
    rival->settings.height = fmax(rival->settings.height, 2 * rival->settings.radius);
    rival->walker =
        bullet_walker_create(&rival->settings, stage->scene->units_per_metre, stage->scene->bodies.count);
    join(rival, stage);
}

void rival_close(Rival *rival) {
    bullet_walker_destroy(rival->walker);
    *rival = (Rival){0};
}

static double jump_speed(const Stage *stage, size_t character, amble_vec3 gravity) {
    const StageJump jump = stage->characters[character].last_jump;
    if (jump.tick != stage->tick) return 0;
    return jump.is_height ? sqrt(2 * vec_length(gravity) * jump.amount) : jump.amount;
}

void rival_follow(Rival *rival, const Stage *stage) {
    if (!rival->walker) return;
    const Scene *scene = stage->scene;
    if (rival->teleports != stage->characters[rival->character].teleports) {
        join(rival, stage);
        return;
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        const bool is_solid = !body->def.sensor && body->surface.medium == AMBLE_SOLID;
        if (is_solid) bullet_walker_copy(rival->walker, i, stage->bodies[i]);
    }
    const SceneCharacter *character = &scene->characters.items[rival->character];
    amble_vec3 gravity = character->gravity;
    if (!character->has_gravity) stage_gravity_at(stage, rival->now, &gravity);
    rival->up = vec_unit_or(vec_scale(gravity, -1), rival->up);
    const amble_vec3 wanted = stage_character(stage, rival->character).wanted_velocity;
    rival->before = rival->now;
    rival->now = bullet_walker_step(rival->walker, vec_along(wanted, rival->up, -vec_dot(wanted, rival->up)),
                                    jump_speed(stage, rival->character, gravity), gravity, 1 / scene->rate);
}

void rival_arrange(const Rival *rival, const Stage *stage, Props *props, double blend) {
    if (!rival->walker) return;
    const amble_state state = stage_character(stage, rival->character);
    const versors tilt = glms_quat_from_vecs(to_floats(state.up), to_floats(rival->up));
    const amble_view pose = {.position = vec_mix(rival->before, rival->now, blend),
                             .rotation =
                                 quat_after((amble_quat){tilt.x, tilt.y, tilt.z, tilt.w}, state.rotation)};
    const amble_state capsule = {.shape = AMBLE_CAPSULE, .height = rival->settings.height};
    arrange_shape(props, &capsule, &rival->settings, &pose, COLOUR);
}

void rival_label(const Rival *rival, const Stage *stage, const View *view, double blend) {
    if (!rival->walker) return;
    /* On its body, as one over its head would often meet the character's. */
    const amble_vec3 middle =
        vec_along(vec_mix(rival->before, rival->now, blend), rival->up, rival->settings.height / 2);
    if (!is_behind_character(stage, view->eye, middle)) label_point(view, "Bullet's", middle);
}
