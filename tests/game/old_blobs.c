/* Blobs of each version, which every later release must read. They are never to be written again. */
#include "amble/moves/dash.h"
#include "amble/moves/glide.h"
#include "amble/moves/ledge_hang.h"
#include "amble/moves/mantle.h"
#include "amble/moves/quake.h"
#include "amble/moves/slide.h"
#include "amble/moves/wall_jump.h"
#include "amble/moves/wall_run.h"
#include "amble/moves/wall_slide.h"
#include "tests/game/arena.h"
#include "tests/game/rig.h"

#include <stdlib.h>

static const char leaping[] =
    "414d424c010000000101000001004040200000a0c0020000003f0000000000020000804000003f6966662e85ebd13f99"
    "999959e17ae43fd278e9fefdd4f43f100f343333333333e33f9a9999999999e93f039a9999999999f13f0f3433333333"
    "33f33f9a9999999999f93f0002000080bf30000000f9ffff0740000f343333333333f33f9a9999999999f93f3fa09999"
    "999999c93f9a9999999999f93f000000f9ffff074000000200000100000003000000b09999d93f00038c67ea61ac5173"
    "3f00002fffffff0d0000d03f020000b09999d93f000080a4401040404003b647a04d9ca0e63f00000000000000004000"
    "039a9999999999b93f0020000000bf01041000000000400000039a9999999999f13fd0a34997";
static const char riding[] =
    "414d424c0100000002000000000008000000400040000002eeeeee3e01000002000040400040398988883f8616d9d6f7"
    "53d33f100103cdccccccccccfc3f08000000400040404008000000400b1700c0e5fffffd3f0000004002000101000000"
    "00000000000000398988883f000080ffffff3f3e4030ffffffffffffef3f40404003b647a04d9ca0e63f000000000101"
    "00031700c0e5fffffd3f000000028988883c21000000bf0104100000000040000003cdccccccccccfc3f274f0e86";
static const char swimming[] =
    "414d424c010000000000000000004004000000000000000000403faf6edf1e49ddf53f0000000e0000f03f4e2155b39b"
    "0733c0100103cdccccccccccfc3f00404033f2b361f72468fe3ff450baf83ed4ed3f004037f2b361f72468fe3ff450ba"
    "f83ed4ed3f000301000000000000030000000e0000f03f00000000004040404040000101010000000040400000004040"
    "40400103cdccccccccccf43f0200004040020000004000000003cdccccccccccfc3f3a83df40";
static const char climbing[] =
    "414d424c010000000000000000000200000040004000000000000000004033bc7493180456e63f3333333a3333114010"
    "0103cdccccccccccfc3f2000000040004040402200000040000000402000000040000401000000000000030000000e00"
    "00f03f0000000000404040404000010101000000004040000000404040400000004002000080bf000003cdcccccccccc"
    "fc3f9bc0a71f";

static const char aboard[] =
    "414d424c02000000000000000000404040000000000000031f85eb51b89e23400040320000843f440edd7f93d80f4010"
    "0103cdccccccccccfc3f00404030ea28ac32b89e13400040331700c0e5fffffd3fea28ac32b89e134000000100000100"
    "0000030000000e0000e03f00000000320000843f000000fcffff3f3e401040404003b647a04d9ca0e63f000000000001"
    "000040000000220000203e000000bf0104100000000040000003cdccccccccccfc3f0000400000004000000101210000"
    "00bf010410031700c0e5fffffd3f000000028988883cbad80559";

static const char dashing[] =
    "414d424c030000000001000000004040400000000000000000403b000000443333f33f00000040333333333333154010"
    "010102000040410040404040020000404100000100000000000003000000b09999b93f0003ffe2f9048d56cd3f000000"
    "404040404000010101000000004040000000404040400000004040000003cdccccccccccfc3f00004000000040000000"
    "00400000000004010000020003333333333333f33f020003333333333333f33f0109beca5a4461000000000000000000"
    "00000000000000000000000000000000000000000000000000000000000000000000000000000000e6e59157020000f2"
    "bd3871030001a33ed4cf40000000000000000000000000000000000000000000000000000000000000000000d78ddcfb"
    "500000000000000000000000000000000000000000000000000000000000000000000000000000000000e65f384e9000"
    "000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
    "00000000000000000000000000000000000000000000000076d16e8b8000000000000000000000000000000000000000"
    "000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000ff8"
    "402690000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"
    "00000000000000000000000000000000000000000000000000000000f5de79015100000000000000f03f000000000000"
    "00000000000000000000000000283333c33f0000000001000001b4b6c0ea";
static const char launched[] =
    "414d424c03000000000000000000404040000000000000000040308616d9cef753d33f100f343333333333e33f9a9999"
    "999999e93f03333333333333e33f00404040301f85eb51b89e2340004002000101000000000000000000000f49e17a14"
    "ae47d13f0bd7a3703d0ad73f401040404003b647a04d9ca0e63f00000000010000004000039a9999999999b93f002000"
    "0000bf0104100000000040000003cdccccccccccfc3f00004001400000000040000000004000301f85eb51b89e234000"
    "0300020000c03f0300020000c03f000f343333333333e33f9a9999999999e93f00cd665f81";

static void restore_from(rig *r, const char *hex) {
    saved blob = {strlen(hex) / 2, {0}};
    for (size_t i = 0; i < blob.size; i++) {
        const char digits[3] = {hex[2 * i], hex[2 * i + 1], 0};
        blob.bytes[i] = (unsigned char)strtoul(digits, NULL, 16);
    }
    restore(r->who, &blob);
    r->start = feet_of(r->who);
}

static void enter_from(rig *r, const char *hex, const amble_settings *settings) {
    drop(r, AMBLE_KINEMATIC, xyz(30, 30, 30), settings);
    restore_from(r, hex);
}

/* Crouched, dynamic and in a gravity of 5, driving at 2 m/s along (3, 4). It jumped at 2 m/s, and 0.2 s later
 * at 4 m/s with a knock-back of 1 m/s. That was 0.2 s ago. */
static void a_leap_of_version_1_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    amble_settings settings = amble_default_settings(1);
    settings.air_jumps = 1;
    enter_from(&r, leaping, &settings);
    const amble_state state = state_of(r.who);
    CHECK_VEC(state.position, xyz(0.48 - 0.2, 0.64, 0.3 + 0.7 + SKIN), EXACT);
    CHECK_VEC(state.velocity, xyz(0.2, 1.6, 3), EXACT);
    CHECK_VEC(state.facing, xyz(0.6, 0.8, 0), EXACT);
    CHECK(state.mode == AMBLE_DYNAMIC && state.height == 1.1 && !state.can_jump);
    CHECK_OK(amble_character_release_jump(WHO(r)));
    run_for(&r.f, 1);
    CHECK_VEC(travel(&r), xyz(0.2, 1.6, 1.5 - 2.5), EXACT);
    close_fixture(&r.f);
}

/* On a platform that makes 1/32 m a tick, 32 ticks into a displacement of 2 m in 1 s, with a jump queued. */
static void a_ride_of_version_1_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    const double speed = 60.0 / 32;
    amble_object platform = add_mover(&r.f, xyz(1, 0, -0.5), xyz(9, 9, 1), xyz(speed, 0, 0));
    enter_from(&r, riding, NULL);
    CHECK(is_grounded(r.who) && state_of(r.who).ground.object == platform);
    CHECK_VEC(state_of(r.who).ground.velocity, xyz(speed, 0, 0), EXACT);
    run_for(&r.f, 0.5);
    CHECK_VEC(feet_of(r.who), xyz(1 + speed / 2, 2, 1.5 - GRAVITY / 8 + SKIN), EXACT);
    close_fixture(&r.f);
}

/* Deep in a current of 2 m/s for 1 s, with a parent velocity of 1 m/s. */
static void a_swim_of_version_1_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    amble_surface water = medium_surface(AMBLE_WATER);
    water.velocity = xyz(2, 0, 0);
    add_volume(&r.f, xyz(-50, -50, -50), xyz(50, 50, 0), &water);
    enter_from(&r, swimming, NULL);
    CHECK(state_of(r.who).locomotion == AMBLE_SWIMMING && state_of(r.who).submerged == 1);
    run_for(&r.f, 0.1);
    const amble_vec3 settled = xyz(2, 0, GRAVITY * 0.3 / 3);
    CHECK_VEC(state_of(r.who).velocity, plus(times(settled, 1 - exp(-3 * 1.1)), xyz(0, 1, 0)), EXACT);
    close_fixture(&r.f);
}

/* Going up a ladder at 2 m/s. */
static void a_climb_of_version_1_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    const amble_surface ladder = medium_surface(AMBLE_LADDER);
    add_block(&r.f, xyz(1, -5, 0), xyz(2, 5, 9));
    add_volume(&r.f, xyz(0.8, -1, 0), xyz(1, 1, 9), &ladder);
    enter_from(&r, climbing, NULL);
    CHECK_EQUAL(state_of(r.who).locomotion, AMBLE_CLIMBING);
    run_for(&r.f, 0.5);
    CHECK_VEC(travel(&r), xyz(0, 0, 1), EXACT);
    close_fixture(&r.f);
}

/* Held by a ship that makes 1/32 m a tick, half a second into a jump of 9.81 m/s from 1/32 m past its middle.
 */
static void a_held_jump_of_version_2_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    const double speed = 60.0 / 32;
    const amble_object ship = add_mover(&r.f, xyz(1, 0, -0.5), xyz(9, 9, 1), xyz(speed, 0, 0));
    enter_from(&r, aboard, NULL);
    CHECK_VEC(state_of(r.who).velocity, xyz(speed, 0, GRAVITY / 2), 1e-5);
    CHECK_OK(amble_sim_set_velocity(r.f.sim, ship, &(amble_vec3){0, speed, 0}, NULL));
    run_for(&r.f, 0.5);
    CHECK_VEC(feet_of(r.who), xyz(1 + 1.0 / 32, speed / 2, GRAVITY / 2 + SKIN), 1e-5);
    close_fixture(&r.f);
}

#define ADD_MOVE(r, move)                                                                                    \
    do {                                                                                                     \
        AMBLE_SIZED(amble_##move##_def, def);                                                                \
        CHECK_OK(amble_##move##_def_init(&def, 1));                                                          \
        CHECK_OK(amble_##move##_add(WHO(r), &def));                                                          \
    } while (0)

/* A dynamic box 1.2 m long, crouched to 1 m and kept to the plane y = 2, with the state of nine moves. Its
 * glider is open, and it is 0.1 s into a dash along x from 5 m up. */
static void a_dash_of_version_3_goes_on(void) {
    rig r = {.f = open_fixture(60, NULL)};
    drop(&r, AMBLE_KINEMATIC, xyz(30, 30, 30), NULL);
    ADD_MOVE(r, quake);
    ADD_MOVE(r, slide);
    ADD_MOVE(r, glide);
    ADD_MOVE(r, wall_slide);
    ADD_MOVE(r, wall_run);
    ADD_MOVE(r, wall_jump);
    ADD_MOVE(r, mantle);
    ADD_MOVE(r, ledge_hang);
    ADD_MOVE(r, dash);
    restore_from(&r, dashing);
    const amble_state state = state_of(r.who);
    CHECK_VEC(state.position, xyz(1.2, 2, 5), EXACT);
    CHECK_VEC(state.plane_normal, xyz(0, 1, 0), 0);
    CHECK(state.mode == AMBLE_DYNAMIC && state.shape == AMBLE_BOX && state.length == 1.2);
    CHECK(state.height == 1 && state.crouch_height == 1 && settings_of(r.who).height == HEIGHT);
    run_for(&r.f, 0.15);
    CHECK_VEC(feet_of(r.who), xyz(3, 2, 5), EXACT);
    walk(r.who, 1, 1);
    run_for(&r.f, 1);
    CHECK_NEAR(state_of(r.who).velocity.z, -2, EXACT);
    CHECK_NEAR(feet_of(r.who).y, 2, EXACT);
    close_fixture(&r.f);
}

/* A lying capsule 1.5 m long that faces (3, 4), on the floor. It was launched up at 9.81 m/s after its last
 * tick. */
static void a_launch_of_version_3_goes_on(void) {
    rig r = {.f = open_on_floor(60, false)};
    enter_from(&r, launched, NULL);
    const amble_state state = state_of(r.who);
    CHECK(state.shape == AMBLE_LYING_CAPSULE && state.length == 1.5 && settings_of(r.who).length == 1.5);
    CHECK_VEC(state.facing, xyz(0.6, 0.8, 0), EXACT);
    CHECK_OK(amble_character_set_velocity(WHO(r), state.velocity));
    run_for(&r.f, 1);
    CHECK_VEC(travel(&r), xyz(0, 0, GRAVITY / 2), EXACT);
    close_fixture(&r.f);
}

const test_case old_blob_tests[] = {
    ONCE(a_dash_of_version_3_goes_on),      ONCE(a_launch_of_version_3_goes_on),
    ONCE(a_held_jump_of_version_2_goes_on), ONCE(a_leap_of_version_1_goes_on),
    ONCE(a_ride_of_version_1_goes_on),      ONCE(a_swim_of_version_1_goes_on),
    ONCE(a_climb_of_version_1_goes_on),     END_OF_TESTS};
