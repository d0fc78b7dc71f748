/* The commands that give a character the moves of addons/moves. The grapple needs a joint of its own in
 * Bullet's solver, which the robotics API cannot add. */
#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/ledge_hang.h"
#include "amble/moves/mantle.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "amble/moves/wall_jump.h"
#include "amble/moves/wall_run.h"
#include "amble/moves/wall_slide.h"
#include "commands.h"

#include <stddef.h>

typedef struct field {
    const char *name;
    size_t offset;
    bool is_count;
} field;

/* Stores the fields that the command names, from the numbers after the handle. */
static amble_result store_fields(session *s, void *def, const field *fields) {
    size_t next = 1;
    for (const char *name = s->names + strspn(s->names, " "); *name; name += strspn(name, " ")) {
        const size_t size = strcspn(name, " ");
        const field *f = fields;
        while (f->name && (strlen(f->name) != size || memcmp(f->name, name, size) != 0)) f++;
        if (!f->name) return amb_fail(AMBLE_NOT_FOUND, "the move has no parameter of that name");
        AMB_REQUIRE(next < s->request.count, "there are fewer values than parameters named");
        const double value = s->request.items[next++];
        AMB_REQUIRE(!f->is_count || is_whole(value, 0, UINT32_MAX),
                    "a count must be a whole number of 32 bits");
        if (f->is_count)
            memcpy((char *)def + f->offset, &(uint64_t){(uint64_t)value}, sizeof(uint64_t));
        else
            memcpy((char *)def + f->offset, &value, sizeof value);
        name += size;
    }
    AMB_REQUIRE(next == s->request.count, "there are more values than parameters named");
    return amb_ok();
}

#define FIELD(name)                                                                                          \
    { #name, offsetof(definition, name), _Generic(def.name, uint64_t : true, default : false) }
#define ADD_MOVE(move, ...)                                                                                  \
    static amble_result add_##move(session *s, const double *row) {                                          \
        typedef amble_##move##_def definition;                                                               \
        AMBLE_SIZED(definition, def);                                                                        \
        static const field fields[] = {__VA_ARGS__, {0}};                                                    \
        AMB_TRY(amble_##move##_def_init(&def, s->units_per_metre));                                          \
        AMB_TRY(store_fields(s, &def, fields));                                                              \
        return amble_##move##_add(s->world, id_in(s, row), &def);                                            \
    }

ADD_MOVE(dash, FIELD(speed), FIELD(seconds), FIELD(cooldown), FIELD(air_dashes))
ADD_MOVE(slide, FIELD(start_speed), FIELD(end_speed), FIELD(friction), FIELD(steering))
ADD_MOVE(glide, FIELD(fall_speed), FIELD(fall_braking), FIELD(speed), FIELD(acceleration))
ADD_MOVE(quake, FIELD(friction), FIELD(stop_speed), FIELD(acceleration), FIELD(air_acceleration),
         FIELD(air_speed))
ADD_MOVE(wall_slide, FIELD(speed))
ADD_MOVE(wall_jump, FIELD(speed), FIELD(seconds), FIELD(reach))
ADD_MOVE(wall_run, FIELD(seconds), FIELD(gravity_share), FIELD(min_speed), FIELD(reach))
ADD_MOVE(mantle, FIELD(height), FIELD(speed))
ADD_MOVE(ledge_hang, FIELD(reach), FIELD(shimmy_speed), FIELD(climb_speed), FIELD(climb_delay))

static const char *name_given(const session *s) { return s->names + strspn(s->names, " "); }

static amble_result require_move(session *s, const double *row, const char *name) {
    AMB_TRY(require_character(s, row));
    bool active = false;
    if (amble_character_get_movement(s->world, id_in(s, row), name, &active, NULL, 0).code == AMBLE_OK)
        return amb_ok();
    return amb_fail(AMBLE_NOT_FOUND, "the character does not have that move: add it first");
}

static amble_result remove_move(session *s, const double *row) {
    AMB_TRY(require_move(s, row, name_given(s)));
    return amble_character_remove_movement(s->world, id_in(s, row), name_given(s));
}

static amble_result is_active(session *s, const double *row) {
    AMB_TRY(require_move(s, row, name_given(s)));
    bool active = false;
    AMB_TRY(amble_character_get_movement(s->world, id_in(s, row), name_given(s), &active, NULL, 0));
    return REPLY(s, active);
}

static amble_result dash(session *s, const double *row) {
    AMB_TRY(require_move(s, row, "dash"));
    return amble_dash_start(s->world, id_in(s, row), from_array(row + 1));
}
static amble_result glide(session *s, const double *row) {
    AMB_TRY(require_move(s, row, "glide"));
    return amble_glide_set(s->world, id_in(s, row), row[1] != 0);
}
static amble_result let_go(session *s, const double *row) {
    AMB_TRY(require_move(s, row, "ledge_hang"));
    return amble_ledge_hang_release(s->world, id_in(s, row));
}

const command move_commands[] = {{"add_dash", add_dash, 1, OPEN_END, NULL},
                                 {"add_slide", add_slide, 1, OPEN_END, NULL},
                                 {"add_glide", add_glide, 1, OPEN_END, NULL},
                                 {"add_quake", add_quake, 1, OPEN_END, NULL},
                                 {"add_wall_slide", add_wall_slide, 1, OPEN_END, NULL},
                                 {"add_wall_jump", add_wall_jump, 1, OPEN_END, NULL},
                                 {"add_wall_run", add_wall_run, 1, OPEN_END, NULL},
                                 {"add_mantle", add_mantle, 1, OPEN_END, NULL},
                                 {"add_ledge_hang", add_ledge_hang, 1, OPEN_END, NULL},
                                 {"remove_move", remove_move, 1, ONE_ROW, NULL},
                                 {"active", is_active, 1, ONE_ROW, NULL},
                                 {"dash", dash, 4, ONE_ROW, NULL},
                                 {"glide", glide, 2, ONE_ROW, NULL},
                                 {"let_go", let_go, 1, ONE_ROW, NULL},
                                 {0}};
