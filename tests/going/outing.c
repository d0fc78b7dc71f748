#include "tests/going/outing.h"

void open_outing(outing *o, double tick_rate, amble_mode mode, amble_preset preset) {
    open_outing_in(o, open_fixture(tick_rate, NULL), mode, preset);
}

void open_outing_in(outing *o, fixture f, amble_mode mode, amble_preset preset) {
    *o = (outing){.f = f, .mode = mode, .settings.size = sizeof o->settings, .nearest_gap = INFINITY};
    CHECK_OK(amble_settings_init(&o->settings, preset, 1));
    CHECK_OK(amble_navigator_create(o->f.world, NULL, &o->navigator));
}

void close_outing(outing *o) {
    CHECK_OK(amble_navigator_destroy(o->navigator));
    amble_survey_destroy(o->survey);
    close_fixture(&o->f);
}

int add_walker(outing *o, amble_vec3 feet, amble_vec3 goal) {
    o->walkers[o->count] = spawn(o->f.world, o->mode, feet, &o->settings);
    o->goals[o->count] = goal;
    CHECK_OK(amble_navigator_add(o->navigator, o->walkers[o->count].id));
    return o->count++;
}

amble_object add_wall(const outing *o, double x0, double y0, double x1, double y1) {
    return add_block(&o->f, xyz(x0, y0, 0), xyz(x1, y1, 3));
}

void survey_outing(outing *o, double reach, double jump_height) {
    const amble_surveyor surveyor = {o->f.world, o->walkers[0].id};
    amble_survey_def def = amble_default_survey_def(1);
    def.surveyors = &surveyor;
    def.surveyor_count = 1;
    def.jump_height = jump_height;
    def.tick_seconds = o->f.tick;
    def.bounded = true;
    def.low = xyz(-reach, -reach, -reach);
    def.high = xyz(reach, reach, reach);
    if (!CHECK_OK(amble_survey_build(&def, &o->survey))) return;
    for (int i = 0; i < o->count; i++)
        CHECK_OK(amble_navigator_set_survey(o->navigator, o->walkers[i].id, o->survey));
}

void send_walker(outing *o, int index) {
    const amble_trip trip = amble_default_trip(o->goals[index]);
    CHECK_OK(amble_navigator_go(o->navigator, o->walkers[index].id, &trip));
}

void send_all(outing *o) {
    for (int i = 0; i < o->count; i++) send_walker(o, i);
}

amble_trip_state trip_of(const outing *o, int index) {
    AMBLE_SIZED(amble_trip_state, trip);
    CHECK_OK(amble_navigator_get_trip(o->navigator, o->walkers[index].id, &trip));
    return trip;
}

void run_outing_tick(outing *o) {
    CHECK_OK(amble_navigator_update(o->navigator, o->f.tick));
    run_tick(&o->f);
    o->seconds += o->f.tick;
    amble_vec3 feet[MOST_WALKERS];
    for (int i = 0; i < o->count; i++) {
        feet[i] = feet_of(o->walkers[i]);
        for (int j = 0; j < i; j++) {
            const double gap = norm(minus(feet[i], feet[j])) - 2 * o->settings.radius;
            o->nearest_gap = fmin(o->nearest_gap, gap);
            o->touching_ticks += gap < TOUCH;
        }
    }
}

static int count_trips(const outing *o, amble_trip_status status) {
    int count = 0;
    for (int i = 0; i < o->count; i++) count += trip_of(o, i).status == status;
    return count;
}

int run_outing(outing *o, double limit) {
    for (int left = ticks_in(&o->f, limit); left > 0 && count_trips(o, AMBLE_TRIP_GOING) > 0; left--)
        run_outing_tick(o);
    return count_trips(o, AMBLE_TRIP_ARRIVED);
}

void stage_circle(outing *o, int count, double radius) {
    const double jitter = o->seed ? 0.1 : 0;
    add_floor(&o->f);
    for (int i = 0; i < count; i++) {
        const amble_vec3 place = {radius * cos_deg(360.0 * i / count), radius * sin_deg(360.0 * i / count),
                                  0};
        const double x = random_in(&o->seed, -jitter, jitter), y = random_in(&o->seed, -jitter, jitter);
        add_walker(o, plus(place, xyz(x, y, 0)), times(place, -1));
    }
}

void stage_door(outing *o, int count, double width, double thickness) {
    const double jitter = o->seed ? 0.1 : 0, spacing = 2 * o->settings.radius + 0.4;
    const double middle = o->seed ? random_in(&o->seed, -1, 1) : 0;
    add_floor(&o->f);
    add_wall(o, -thickness / 2, -20, thickness / 2, middle - width / 2);
    add_wall(o, -thickness / 2, middle + width / 2, thickness / 2, 20);
    for (int i = 0; i < count; i++) {
        const int row = i / 10, column = i / 2 % 5 - 2;
        const double side = i % 2 ? 1 : -1, x = random_in(&o->seed, -jitter, jitter),
                     y = random_in(&o->seed, -jitter, jitter);
        const amble_vec3 place = {side * (thickness / 2 + 3 + row * spacing), column * spacing, 0};
        add_walker(o, plus(place, xyz(x, y, 0)), xyz(-place.x, place.y, 0));
    }
    survey_outing(o, 6 + thickness / 2 + count * spacing / 10, 0);
}

static amble_vec3 draw_free_place(outing *o, const amble_vec3 *tables, int table_count, bool is_goal) {
    for (;;) {
        const double x = random_in(&o->seed, -7, 7), y = random_in(&o->seed, -7, 7),
                     room = o->settings.radius + 0.05;
        const amble_vec3 place = {x, y, 0};
        bool is_free = true;
        for (int i = 0; i < table_count; i++)
            is_free &= fabs(x - tables[i].x) > 0.8 + room || fabs(y - tables[i].y) > 0.5 + room;
        for (int i = 0; i < o->count; i++)
            is_free &= norm(minus(place, is_goal ? o->goals[i] : feet_of(o->walkers[i]))) > 2 * room;
        if (is_free) return place;
    }
}

void stage_tables(outing *o, int count) {
    enum { rows = 4, table_count = rows * rows };
    amble_vec3 tables[table_count];
    add_floor(&o->f);
    for (int i = 0; i < table_count; i++) {
        const int row = i / rows, column = i % rows;
        const double x = random_in(&o->seed, -0.2, 0.2), y = random_in(&o->seed, -0.3, 0.3);
        tables[i] = xyz(3.2 * (column - 1.5) + x, 3 * (row - 1.5) + y, 0);
        add_block(&o->f, minus(tables[i], xyz(0.8, 0.5, 0)), plus(tables[i], xyz(0.8, 0.5, 0.75)));
    }
    for (int i = 0; i < count; i++) {
        const amble_vec3 feet = draw_free_place(o, tables, table_count, false);
        add_walker(o, feet, draw_free_place(o, tables, table_count, true));
    }
    survey_outing(o, 8, 0);
}

void stage_hall(outing *o, int count) {
    add_floor(&o->f);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 5; column++)
            add_block(&o->f, xyz(3 * column - 6.7, 3 * row - 5.2, 0),
                      xyz(3 * column - 5.3, 3 * row - 3.8, 0.75));
    for (int i = 0; i < count; i++) {
        const int place = i / 2, other = i % 2 + 2 * (int)random_in(&o->seed, 0, place + 1);
        const double side = i % 2 ? 1 : -1, y = 0.8 * place - 5.6;
        add_walker(o, xyz(9 * side, y, 0), xyz(-10 * side, y, 0));
        const amble_vec3 goal = o->goals[i];
        o->goals[i] = o->goals[other];
        o->goals[other] = goal;
    }
    survey_outing(o, 11, 0);
}
