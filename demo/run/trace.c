#include "demo/run/trace.h"

bool is_like_formula(const char *name) { return strchr("=+-@\t\r", name[0]) != NULL; }

static void write_name(FILE *file, const char *name) {
    const bool like_formula = is_like_formula(name);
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

static void write_row(void *file, const TraceRow *row) {
    fprintf(file, "%lld,", (long long)row->tick);
    write_name(file, row->name);
    fprintf(file, ",%.17g,%.17g,%.17g,%s\n", row->position.x, row->position.y, row->position.z, row->ground);
}

void trace_header(FILE *file) { fputs("tick,name,x,y,z,ground\n", file); }

void trace_rows(FILE *file, const Stage *stage) { each_trace_row(stage, write_row, file); }

void each_trace_row(const Stage *stage, void (*take)(void *user, const TraceRow *row), void *user) {
    const Scene *scene = stage->scene;
    for (size_t i = 0; i < scene->characters.count; i++) {
        const amble_state state = stage_character(stage, i);
        take(user, &(TraceRow){stage->tick, scene->characters.items[i].name, state.position,
                               GROUND_NAMES[state.ground.state]});
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const SceneBody *body = &scene->bodies.items[i];
        amble_body_state state;
        if (body->name && body->def.type != AMBLE_BODY_STATIC && stage_body(stage, i, &state)) {
            take(user, &(TraceRow){stage->tick, body->name, state.position, ""});
        }
    }
}
