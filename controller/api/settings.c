/* One table gives each setting's default, range and unit. */
#include "controller/api/checks.h"

typedef struct setting_field {
    amble_setting_info info;
    double preset;
    const char *complaint;
} setting_field;

#define FIELD(name, type, unit, scales, preset, low, high, rule)                                             \
    { {#name, unit, type, scales, offsetof(amble_settings, name), low, high}, preset, #name " must be " rule }
#define NUMBER(name, unit, scales, preset, low, high)                                                        \
    FIELD(name, AMBLE_SETTING_DOUBLE, unit, scales, preset, low, high, "a number from " #low " to " #high)
#define LIMIT(name, unit, preset)                                                                            \
    FIELD(name, AMBLE_SETTING_DOUBLE, unit, true, preset, 0, AMBLE_UNLIMITED,                                \
          "a number from 0 to AMBLE_UNLIMITED (1e30)")
#define AIR_LIMIT(name)                                                                                      \
    FIELD(name, AMBLE_SETTING_DOUBLE, "m/s^2", true, AMBLE_SAME_AS_GROUND, AMBLE_SAME_AS_GROUND,             \
          AMBLE_UNLIMITED, "a number from 0 to AMBLE_UNLIMITED (1e30), or AMBLE_SAME_AS_GROUND (-1)")
#define FLAG(name, preset) FIELD(name, AMBLE_SETTING_BOOL, "", false, preset, 0, 1, "true or false")

static const setting_field fields[] = {
    NUMBER(radius, "m", true, 0.3, 1e-6, 1e9),
    NUMBER(height, "m", true, 1.8, 2e-6, 1e9),
    NUMBER(mass, "kg", false, 70, 1e-6, 1e12),
    NUMBER(step_height, "m", true, 0.4, 0, 1e9),
    NUMBER(slope_limit, "degrees", false, 45, 0, 89),
    NUMBER(min_tread, "m", true, 0.1, 0, 1e9),
    NUMBER(ground_range, "m", true, 0.5, 0, 1e9),
    LIMIT(push_force, "N", 500),
    LIMIT(knockback_fade, "m/s^2", 10),
    NUMBER(inherit_momentum, "", false, 1, 0, 1),
    LIMIT(max_platform_speed, "m/s", 200),
    NUMBER(move_speed, "m/s", true, 4, 0, 1e12),
    NUMBER(turn_speed, "degrees/s", false, 180, 0, 1e6),
    LIMIT(acceleration, "m/s^2", AMBLE_UNLIMITED),
    LIMIT(braking, "m/s^2", AMBLE_UNLIMITED),
    AIR_LIMIT(air_acceleration),
    AIR_LIMIT(air_braking),
    NUMBER(air_control, "", false, 1, 0, 1),
    LIMIT(top_speed, "m/s", AMBLE_UNLIMITED),
    LIMIT(terminal_speed, "m/s", AMBLE_UNLIMITED),
    NUMBER(coyote_time, "s", false, 0, 0, 60),
    NUMBER(jump_buffer, "s", false, 0, 0, 60),
    NUMBER(jump_release, "", false, 0.5, 0, 1),
    NUMBER(eye_depth, "m", true, 0.12, -1e9, 1e9),
    NUMBER(eye_smoothing, "s", false, 0.08, 0, 60),
    NUMBER(origin_forward, "m", true, 0, -1e9, 1e9),
    NUMBER(origin_left, "m", true, 0, -1e9, 1e9),
    NUMBER(origin_up, "m", true, 0, -1e9, 1e9),
    FIELD(air_jumps, AMBLE_SETTING_UINT32, "", false, 0, 0, UINT32_MAX, "a count"),
    FIELD(event_mask, AMBLE_SETTING_UINT32, "", false, UINT32_MAX, 0, UINT32_MAX, "a set of bits"),
    FLAG(jumping_enabled, true),
    FLAG(steer_only_rising, false),
    FLAG(clamp_to_ground, true),
    FLAG(stay_on_ledges, false),
    FLAG(flat_foot, false),
    FLAG(turn_with_platform, true),
    FLAG(moved_by_bodies, true),
    FLAG(keep_static_contacts, false),
    LIMIT(climb_speed, "m/s", AMBLE_UNLIMITED),
    LIMIT(platform_grip, "m/s^2", AMBLE_UNLIMITED),
    FLAG(gives_way, true),
    NUMBER(ceiling_limit, "degrees", false, 0, 0, 89),
    NUMBER(length, "m", true, 0, 0, 1e9),
    FIELD(shape, AMBLE_SETTING_UINT32, "", false, AMBLE_CAPSULE, 0, AMBLE_LENT_SHAPE,
          "an amble_character_shape"),
    FLAG(square_to_world, false),
    FLAG(pitch_with_ground, false),
    FLAG(pushes_characters, false),
    FLAG(standable, false),
};

enum { field_count = sizeof fields / sizeof fields[0] };

const amble_setting_info *amble_setting_at(size_t index) {
    return index < field_count ? &fields[index].info : NULL;
}

static double *number_in(amble_settings *settings, const setting_field *field) {
    return (double *)(void *)((char *)settings + field->info.offset);
}

static void fill_defaults(amble_settings *settings) {
    for (const setting_field *field = fields; field < fields + field_count; field++) {
        void *place = (char *)settings + field->info.offset;
        switch (field->info.type) {
        case AMBLE_SETTING_DOUBLE: *(double *)place = field->preset; break;
        case AMBLE_SETTING_UINT32: *(uint32_t *)place = (uint32_t)field->preset; break;
        case AMBLE_SETTING_BOOL: *(bool *)place = field->preset != 0; break;
        }
    }
}

static void apply_preset(amble_settings *settings, amble_preset preset) {
    if (preset == AMBLE_PRESET_SHOOTER) {
        settings->move_speed = 7;
        settings->acceleration = 60;
        settings->braking = 45;
        settings->air_acceleration = 12;
        settings->air_braking = 0;
        settings->coyote_time = 0.08;
        settings->jump_buffer = 0.1;
        settings->terminal_speed = 55;
    } else if (preset == AMBLE_PRESET_PLATFORMER) {
        settings->move_speed = 6;
        settings->turn_speed = 540;
        settings->acceleration = 40;
        settings->braking = 60;
        settings->air_acceleration = 25;
        settings->air_braking = 15;
        settings->coyote_time = 0.12;
        settings->jump_buffer = 0.15;
        settings->air_jumps = 1;
        settings->terminal_speed = 25;
        settings->flat_foot = true;
    } else if (preset == AMBLE_PRESET_PEDESTRIAN) {
        settings->move_speed = 1.4;
        settings->top_speed = 3;
        settings->turn_speed = 120;
        settings->acceleration = 3;
        settings->braking = 4;
        settings->air_braking = 0;
        settings->air_control = 0;
        settings->step_height = 0.25;
        settings->slope_limit = 35;
        settings->push_force = 150;
        settings->jumping_enabled = false;
        settings->stay_on_ledges = true;
    }
}

amble_result amb_check_units(double units_per_metre) {
    AMB_REQUIRE(units_per_metre >= 1e-4 && units_per_metre <= 1e6,
                "units_per_metre must be a number from 1e-4 to 1e6");
    return amb_ok();
}

amble_result amble_settings_init(amble_settings *settings, amble_preset preset, double units_per_metre) {
    AMB_REQUIRE_SIZED(amble_settings, settings);
    AMB_REQUIRE((unsigned)preset <= AMBLE_PRESET_PEDESTRIAN, "preset is not an amble_preset");
    AMB_TRY(amb_check_units(units_per_metre));
    amble_settings whole = {.size = sizeof whole};
    fill_defaults(&whole);
    apply_preset(&whole, preset);
    for (const setting_field *field = fields; field < fields + field_count; field++) {
        if (!field->info.scales) continue;
        double *number = number_in(&whole, field);
        if (*number > 0 && *number < AMBLE_UNLIMITED) *number *= units_per_metre;
    }
    AMB_WRITE_SIZED(settings, &whole);
    return amb_ok();
}

amble_result amble_settings_check(const amble_settings *settings) {
    AMB_REQUIRE_SIZED(amble_settings, settings);
    amble_settings whole = amble_default_settings(1);
    AMB_READ_SIZED(&whole, settings);
    for (const setting_field *field = fields; field < fields + field_count; field++) {
        if (field->info.type != AMBLE_SETTING_DOUBLE) continue;
        double number = *number_in(&whole, field);
        AMB_REQUIRE(number >= field->info.low && number <= field->info.high, field->complaint);
        AMB_REQUIRE(field->info.low != AMBLE_SAME_AS_GROUND || number >= 0 || number == AMBLE_SAME_AS_GROUND,
                    field->complaint);
    }
    AMB_REQUIRE(whole.shape <= AMBLE_LENT_SHAPE, "shape must be an amble_character_shape");
    AMB_REQUIRE(whole.height >= amb_least_height(whole.shape, whole.radius),
                amb_has_flat_base(whole.shape) ? "height must be at least one radius"
                                               : "height must be at least two radii");
    AMB_REQUIRE(whole.shape != AMBLE_BOX || whole.length == 0 || whole.length >= whole.radius,
                "length must be 0, or at least one radius");
    AMB_REQUIRE(whole.shape != AMBLE_LYING_CAPSULE || whole.length == 0 || whole.length >= 2 * whole.radius,
                "length must be 0, or at least two radii");
    return amb_ok();
}
