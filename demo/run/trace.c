#include "demo/run/trace.h"

static void write_name(FILE *file, const char *name) {
    /* A spreadsheet would take these for the start of a formula; an apostrophe marks the cell as text. */
    const bool like_formula = strchr("=+-@\t\r", name[0]) != NULL;
    if (!like_formula && !strpbrk(name, ",;\"\r\n")) {
        fputs(name, file);
        return;
    }
    fputs(like_formula ? "\"'" : "\"", file);
    for (; *name; name++) {
        if (*name == '"') fputc('"', file);
        fputc(*name, file);
    }
    fputc('"', file);
}

static void write_row(FILE *file, int64_t tick, const char *name, amble_vec3 at, const char *ground) {
    fprintf(file, "%lld,", (long long)tick);
    write_name(file, name);
    fprintf(file, ",%.17g,%.17g,%.17g,%s\n", at.x, at.y, at.z, ground);
}

void trace_header(FILE *file) { fputs("tick,name,x,y,z,ground\n", file); }

void trace_rows(FILE *file, const Stage *stage) {
    const Scene *scene = stage->scene;
    for (size_t i = 0; i < scene->characters.count; i++) {
        const amble_state state = stage_character(stage, i);
        write_row(file, stage->tick, scene->characters.items[i].name, state.position,
                  GROUND_NAMES[state.ground.state]);
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        amble_body_state state;
        if (body->name && body->def.type != AMBLE_BODY_STATIC && stage_body(stage, i, &state)) {
            write_row(file, stage->tick, body->name, state.position, "");
        }
    }
}
