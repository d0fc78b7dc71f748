#include "tests/game/rig.h"

/* Every tenth of a second is a whole number of ticks at each of them. */
static const double rates[] = {30, 50, 60, 120, 240};

bool next_rate(rig *r) {
    if (r->f.sim) close_fixture(&r->f);
    if (r->rates_done == COUNT_OF(rates)) return false;
    set_case("%g Hz", rates[r->rates_done]);
    *r = (rig){.f = open_fixture(rates[r->rates_done], NULL), .rates_done = r->rates_done + 1};
    return true;
}

void drop(rig *r, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    r->who = spawn(r->f.world, mode, feet, settings);
    r->start = feet;
}

void enter(rig *r, amble_mode mode, amble_vec3 feet, const amble_settings *settings) {
    r->who = spawn_settled(&r->f, mode, feet, settings);
    r->start = feet_of(r->who);
    drain_events(r->f.world, AMBLE_EVENT_LANDED, NULL);
}

void stand(rig *r, amble_mode mode, const amble_settings *settings) {
    r->floor = add_floor(&r->f);
    enter(r, mode, xyz(0, 0, 0), settings);
}

amble_vec3 travel(const rig *r) { return minus(feet_of(r->who), r->start); }

void jump(const rig *r, double speed) { CHECK_OK(amble_character_jump(WHO(*r), speed, NULL)); }

double peak_in(const rig *r, double seconds) {
    double peak = travel(r).z;
    EACH_TICK(&r->f, seconds) peak = fmax(peak, travel(r).z);
    return peak;
}

double peak_error(const rig *r) { return GRAVITY * r->f.tick * r->f.tick / 8 + EXACT; }

double run_until_grounded(const rig *r, bool grounded) {
    const double patience = 10;
    int ticks = 0;
    do run_tick(&r->f);
    while (++ticks < ticks_in(&r->f, patience) && is_grounded(r->who) != grounded);
    CHECK(is_grounded(r->who) == grounded);
    return ticks * r->f.tick;
}

amble_object add_volume(const fixture *f, amble_vec3 low, amble_vec3 high, const amble_surface *surface) {
    amble_object volume = add_block(f, low, high);
    CHECK_OK(amble_world_set_surface(f->world, volume, NULL, surface));
    return volume;
}

amble_surface medium_surface(amble_medium medium) {
    amble_surface surface = amble_default_surface();
    surface.medium = medium;
    return surface;
}
