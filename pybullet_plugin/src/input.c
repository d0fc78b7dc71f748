/* The commands that drive a character, each a thin call into the public API. */
#include "commands.h"

/* The host's own input ends a trip. */
static amble_character_id taken_over(session *s, const double *row) {
    trips_stop(s, body_in(s, row));
    return id_in(s, row);
}

static amble_result move(session *s, const double *row) {
    return amble_character_move(s->world, taken_over(s, row), from_array(row + 1));
}
static amble_result drive(session *s, const double *row) {
    return amble_character_drive(s->world, taken_over(s, row), row[1], row[2]);
}
static amble_result face(session *s, const double *row) {
    return amble_character_set_facing(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result jump(session *s, const double *row) {
    return amble_character_jump(s->world, id_in(s, row), row[1], NULL);
}
static amble_result jump_to_height(session *s, const double *row) {
    return amble_character_jump_to_height(s->world, id_in(s, row), row[1]);
}
static amble_result release_jump(session *s, const double *row) {
    return amble_character_release_jump(s->world, id_in(s, row));
}
static amble_result launch(session *s, const double *row) {
    return amble_character_launch(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result resize(session *s, const double *row) {
    return amble_character_resize(s->world, id_in(s, row), row[1], AMBLE_ANCHOR_FEET);
}
static amble_result crouch(session *s, const double *row) {
    return amble_character_crouch(s->world, id_in(s, row), row[1], AMBLE_ANCHOR_FEET);
}
static amble_result teleport(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    body_in(s, row)->teleported = true;
    return amble_character_teleport(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result reset(session *s, const double *row) {
    return amble_character_reset(s->world, taken_over(s, row));
}

static amble_result set_mode(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[1], AMBLE_KINEMATIC, AMBLE_DYNAMIC), "the mode must be kinematic or dynamic");
    return amble_character_set_mode(s->world, id_in(s, row), (amble_mode)row[1]);
}

static amble_result set_locomotion(session *s, const double *row) {
    AMB_REQUIRE(is_whole(row[1], AMBLE_WALKING, AMBLE_NO_CLIP),
                "locomotion must be walking, flying or no-clip");
    return amble_character_set_locomotion(s->world, id_in(s, row), (amble_locomotion)row[1]);
}

static amble_result set_velocity(session *s, const double *row) {
    return amble_character_set_velocity(s->world, taken_over(s, row), from_array(row + 1));
}
static amble_result displace(session *s, const double *row) {
    AMB_REQUIRE(row[4] > 0, "seconds must be above 0");
    return amble_character_displace(s->world, taken_over(s, row), from_array(row + 1), row[4]);
}
static amble_result set_parent_velocity(session *s, const double *row) {
    return amble_character_set_parent_velocity(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result correct(session *s, const double *row) {
    return amble_character_correct(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result set_enabled(session *s, const double *row) {
    return amble_character_set_enabled(s->world, id_in(s, row), row[1] != 0);
}

/* A row of a handle, 1 or 0, and a vector that counts only with 1. */
static amble_result set_optional(session *s, const double *row,
                                 amble_result (*set)(amble_world *, amble_character_id, const amble_vec3 *)) {
    const amble_vec3 value = from_array(row + 2);
    return set(s->world, id_in(s, row), row[1] != 0 ? &value : NULL);
}
static amble_result set_gravity(session *s, const double *row) {
    return set_optional(s, row, amble_character_set_gravity);
}
static amble_result set_up(session *s, const double *row) {
    return set_optional(s, row, amble_character_set_up);
}
static amble_result set_plane_normal(session *s, const double *row) {
    return set_optional(s, row, amble_character_set_plane_normal);
}

static amble_result set_base(session *s, const double *row) {
    if (row[1] == -1) return amble_character_set_base(s->world, id_in(s, row), 0);
    int link = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[1], row[2], &link, &last));
    return amble_character_set_base(s->world, id_in(s, row), object_of((int)row[1], link));
}

static amble_result ignore(session *s, const double *row) {
    AMB_TRY(require_character(s, row));
    amb_body *body = body_in(s, row);
    int first = RB_BASE, last = RB_BASE;
    AMB_TRY(links_named(s, row[1], row[2], &first, &last));
    AMB_REQUIRE(row[1] != body->id, "a character cannot ignore itself");
    for (int link = first; link <= last; link++)
        AMB_TRY(filters_ignore(s, body, object_of((int)row[1], link), row[3] != 0));
    return amb_ok();
}

static amble_result check_jump(const double *row) {
    AMB_REQUIRE(row[1] >= 0, "a jump's speed must not be negative");
    return amb_ok();
}

static amble_result check_facing(const double *row) {
    AMB_REQUIRE(!is_zero(unit_or(from_array(row + 1), AMB_ZERO)), "a direction must not be zero");
    return amb_ok();
}

const command input_commands[] = {{"move", move, 4, ROWS, NULL},
                                  {"drive", drive, 3, ROWS, NULL},
                                  {"jump", jump, 2, ROWS, check_jump},
                                  {"teleport", teleport, 4, ROWS, NULL},
                                  {"face", face, 4, ROWS, check_facing},
                                  {"reset", reset, 1, ROWS, NULL},
                                  {"velocity", set_velocity, 4, ROWS, NULL},
                                  {"jump_to_height", jump_to_height, 2, ONE_ROW, NULL},
                                  {"release_jump", release_jump, 1, ONE_ROW, NULL},
                                  {"launch", launch, 4, ONE_ROW, NULL},
                                  {"resize", resize, 2, ONE_ROW, NULL},
                                  {"crouch", crouch, 2, ONE_ROW, NULL},
                                  {"displace", displace, 5, ONE_ROW, NULL},
                                  {"parent_velocity", set_parent_velocity, 4, ONE_ROW, NULL},
                                  {"correct", correct, 4, ONE_ROW, NULL},
                                  {"mode", set_mode, 2, ONE_ROW, NULL},
                                  {"locomotion", set_locomotion, 2, ONE_ROW, NULL},
                                  {"enabled", set_enabled, 2, ONE_ROW, NULL},
                                  {"gravity", set_gravity, 5, ONE_ROW, NULL},
                                  {"up", set_up, 5, ONE_ROW, NULL},
                                  {"plane_normal", set_plane_normal, 5, ONE_ROW, NULL},
                                  {"base", set_base, 3, ONE_ROW, NULL},
                                  {"ignore", ignore, 4, ONE_ROW, NULL},
                                  {0}};
