/* Draws a room's walkers and their scripts. */
#include "tests/property/clutter.h"

static void add_cue(walker *who, double seconds, double rate, double heading, double speed, double jump,
                    amble_mode mode) {
    who->cues[who->cue_count++] =
        (cue){(int)(seconds * rate), xyz(speed * cos_deg(heading), speed * sin_deg(heading), 0), jump, mode};
}

static void write_script(const room *drawn, uint64_t *seed, walker *who) {
    double pace = sqrt(drawn->scale), seconds = 0;
    while (seconds < ROAM_SECONDS) {
        double heading = random_in(seed, 0, 360);
        double speed = chance(seed, 0.1) ? 0 : chance(seed, 0.05) ? 100 : spread_between(seed, 0.3, 10);
        double jump = chance(seed, 0.25) ? random_in(seed, 2, 7) : 0;
        add_cue(who, seconds, drawn->rate, heading, speed * pace, jump * pace,
                chance(seed, 0.5) ? AMBLE_DYNAMIC : AMBLE_KINEMATIC);
        seconds += random_in(seed, 0.1, 1.2);
    }
    for (int i = 0; i < 8; i++)
        add_cue(who, ROAM_SECONDS + i * ESCAPE_SECONDS / 8.0, drawn->rate, 135 * i, 4 * pace, 3 * pace,
                AMBLE_KINEMATIC);
}

static bool is_free_spot(const room *drawn, const walker *who) {
    const double radius = girth_of(&who->settings), inset = who->settings.radius;
    for (const walker *other = drawn->walkers; other < who; other++)
        if (hypot(other->feet.x - who->feet.x, other->feet.y - who->feet.y) <
            radius + girth_of(&other->settings))
            return false;
    return clearance(drawn, is_solid, plus(who->feet, xyz(0, 0, inset)),
                     plus(who->feet, xyz(0, 0, who->settings.height - inset)), 2 * radius) > radius;
}

static amble_settings draw_settings(const room *drawn, uint64_t *seed) {
    amble_settings settings = amble_default_settings(1);
    settings.height = HEIGHT * drawn->scale;
    settings.radius = settings.height * (chance(seed, 0.1) ? 0.5 : random_in(seed, 0.1, 0.3));
    settings.step_height = settings.height * (chance(seed, 0.1) ? 0 : random_in(seed, 0.05, 0.3));
    settings.slope_limit = random_in(seed, 20, 70);
    settings.min_tread *= drawn->scale;
    settings.flat_foot = chance(seed, 0.2);
    if (!drawn->shaped) return settings;
    settings.shape = (uint32_t)random_in(seed, AMBLE_CYLINDER, AMBLE_LYING_CAPSULE + 1);
    if (settings.shape != AMBLE_CYLINDER) settings.length = settings.radius * random_in(seed, 2, 4);
    if (settings.shape == AMBLE_LYING_CAPSULE) settings.height = 2 * settings.radius;
    settings.square_to_world = chance(seed, 0.3);
    settings.flat_foot = false;
    return settings;
}

/* Half of them start by a late addition to the room, such as litter or a ladder, or few would meet one. */
static amble_vec3 draw_start(const room *drawn, uint64_t *seed) {
    const double limit = 4.95 * drawn->scale;
    if (chance(seed, 0.5)) return times(spot_in_room(seed, 5), drawn->scale * 0.9);
    const thing *by = &drawn->things[drawn->thing_count - 1 - (int)random_in(seed, 0, 16)];
    const amble_vec3 spot = plus(by->centre, random_vec(seed, 1.5 * drawn->scale));
    return xyz(fmax(fmin(spot.x, limit), -limit), fmax(fmin(spot.y, limit), -limit),
               fmin(fabs(spot.z), limit));
}

void draw_walkers(room *drawn, uint64_t *seed) {
    drawn->walker_count = (int)random_in(seed, 1, MAX_WALKERS + 1);
    for (walker *who = drawn->walkers; who < drawn->walkers + drawn->walker_count; who++) {
        who->settings = draw_settings(drawn, seed);
        do who->feet = draw_start(drawn, seed);
        while (!is_free_spot(drawn, who));
        write_script(drawn, seed, who);
    }
}
