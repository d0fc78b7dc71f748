#include "tests/property/clutter.h"

static void print_vec(FILE *out, const char *before, amble_vec3 v) {
    fprintf(out, "%s[%.17g, %.17g, %.17g]", before, v.x, v.y, v.z);
}

static void print_thing(FILE *out, const thing *it) {
    switch (it->kind) {
    case BOX: print_vec(out, "{\"box\": ", it->size); break;
    case BALL: fprintf(out, "{\"sphere\": %.17g", it->size.x / 2); break;
    case DRUM: fprintf(out, "{\"cylinder\": [%.17g, %.17g]", it->size.x / 2, it->size.z); break;
    case CONE:
        fprintf(out, "{\"cone\": [%.17g, %.17g], \"margin\": %g", it->size.x / 2, it->size.z, HULL_MARGIN);
        break;
    case MESH:
        for (int i = 0; i < BOX_CORNERS; i++)
            print_vec(out, i ? ", " : "{\"mesh\": {\"vertices\": [", box_corner(it, i));
        for (int i = 0; i < BOX_TRIANGLES; i++)
            fprintf(out, "%s[%u, %u, %u]", i ? ", " : "], \"triangles\": [", mesh_index(it, i, 0),
                    mesh_index(it, i, 1), mesh_index(it, i, 2));
        fputs("]}", out);
        break;
    case HULL:
        for (int i = 0; i < BOX_CORNERS; i++) print_vec(out, i ? ", " : "{\"hull\": [", box_corner(it, i));
        fprintf(out, "], \"margin\": %g", HULL_MARGIN);
        break;
    case TRIANGLE:
        for (int i = 0; i < 3; i++) print_vec(out, i ? ", " : "{\"mesh\": {\"vertices\": [", it->corners[i]);
        fputs("], \"triangles\": [[0, 1, 2]]}", out);
        break;
    }
    print_vec(out, ", \"position\": ", it->centre);
    fprintf(out, ", \"rotation\": [%.17g, %.17g, %.17g, %.17g]", it->rotation.x, it->rotation.y,
            it->rotation.z, it->rotation.w);
    if (it->mass > 0) fprintf(out, ", \"mass\": %.17g", it->mass);
    if (norm(it->velocity) > 0) print_vec(out, ", \"velocity\": ", it->velocity);
    if (norm(it->spin) > 0) print_vec(out, ", \"spin\": ", it->spin);
    if (it->one_way) fputs(", \"one_way\": [0, 0, 1]", out);
    if (!is_solid(it)) fprintf(out, ", \"medium\": \"%s\"", it->medium == AMBLE_WATER ? "water" : "ladder");
    fputs("}", out);
}

static void print_walker(FILE *out, const room *drawn, int index) {
    const walker *who = &drawn->walkers[index];
    const amble_settings *settings = &who->settings;
    fprintf(out,
            "{\"name\": \"walker%d\", \"radius\": %.17g, \"height\": %.17g, \"step_height\": %.17g, "
            "\"slope_limit\": %.17g, "
            "\"min_tread\": %.17g, \"flat_foot\": %s",
            index, settings->radius, settings->height, settings->step_height, settings->slope_limit,
            settings->min_tread, settings->flat_foot ? "true" : "false");
    const char *const shapes[] = {"capsule", "cylinder", "box", "lying_capsule"};
    fprintf(out, ", \"shape\": \"%s\", \"length\": %.17g, \"square_to_world\": %s", shapes[settings->shape],
            settings->length, settings->square_to_world ? "true" : "false");
    print_vec(out, ", \"position\": ", who->feet);
    fputs(", \"script\": [", out);
    for (const cue *next = who->cues; next < who->cues + who->cue_count; next++) {
        fprintf(out, "%s\n  {\"at\": %.17g, \"mode\": \"%s\"", next == who->cues ? "" : ",",
                next->tick / drawn->rate, next->mode == AMBLE_DYNAMIC ? "dynamic" : "kinematic");
        print_vec(out, ", \"move\": ", next->move);
        if (drawn->shaped && norm(next->move) > 0) print_vec(out, ", \"facing\": ", next->move);
        if (next->jump > 0) fprintf(out, ", \"jump\": %.17g", next->jump);
        fputs("}", out);
    }
    fputs("]}", out);
}

void print_room(FILE *out, const room *drawn) {
    fprintf(out, "{\"rate\": %g, \"duration\": %d, \"bodies\": [", drawn->rate,
            ROAM_SECONDS + ESCAPE_SECONDS);
    for (int i = 0; i < drawn->thing_count; i++) {
        fputs(i ? ",\n " : "\n ", out);
        print_thing(out, &drawn->things[i]);
    }
    fputs("], \"characters\": [", out);
    for (int i = 0; i < drawn->walker_count; i++) {
        fputs(i ? ",\n " : "\n ", out);
        print_walker(out, drawn, i);
    }
    fputs("]}\n", out);
}
