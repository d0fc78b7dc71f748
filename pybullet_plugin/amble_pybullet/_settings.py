"""The settings, for `help(Character)`. A test holds this to the library's own list."""

HELP = """
    Settings, with their units and defaults. 1e30 is unlimited. A preset changes some defaults.

    shape                 "capsule", "cylinder", "box" or "lying_capsule". A change waits for room
    radius                0.3 m
    height                1.8 m, overall. Growing waits for room
    length                0 m, of a box or lying capsule. 0 gives two radii, or the height
    square_to_world       False. A box does not turn with the heading
    pitch_with_ground     False. A lying capsule lies along the ground under its two ends
    mass                  70 kg

    step_height           0.4 m, the highest step climbed or followed down
    slope_limit           45 degrees, the steepest walkable ground
    ceiling_limit         0 degrees. A ceiling that slopes by up to this stops a jump
    min_tread             0.1 m. Shallower ledges are part of a wall
    ground_range          0.5 m, how far below ground is reported from the air
    clamp_to_ground       True. Follows crests and stairs down
    stay_on_ledges        False. Refuses to walk off a drop deeper than a step
    flat_foot             False. Stays level with an edge, and does not sink around it

    move_speed            4 m/s, at full `drive` and for `go_to`
    turn_speed            180 degrees/s, likewise
    acceleration          1e30 m/s^2, toward a wanted velocity
    braking               1e30 m/s^2, when slowing or turning back
    top_speed             1e30 m/s, caps the wanted speed
    climb_speed           1e30 m/s, caps the speed on a ladder

    air_acceleration      -1 m/s^2. -1 is as on the ground
    air_braking           -1 m/s^2. 0 keeps a jump's momentum
    air_control           1, the share of the wanted speed available in the air
    steer_only_rising     False. Input has no effect while falling
    terminal_speed        1e30 m/s, caps a fall
    jumping_enabled       True
    air_jumps             0, extra jumps between landings
    coyote_time           0 s, for which a jump still works after walking off ground
    jump_buffer           0 s, for which a jump that cannot happen yet waits
    jump_release          0.5, the share of upward speed that `release_jump` keeps

    push_force            500 N, the most that walking exerts on other bodies
    moved_by_bodies       True. Loose bodies knock a kinematic character back
    knockback_fade        10 m/s^2, how fast a knock-back fades on the ground
    gives_way             True. In a jam, steps aside against its own input
    pushes_characters     False. Pushes the characters that it moves into, slowed by their mass
    standable             False. Other characters may stand on it
    keep_static_contacts  False. The solver always sees a dynamic body meet scenery

    inherit_momentum      1, the share of a platform's velocity kept on leaving it
    turn_with_platform    True
    platform_grip         1e30 m/s^2, the most that a platform accelerates its rider
    max_platform_speed    200 m/s. Faster ground has teleported, and carries nobody

    eye_depth             0.12 m, of the eye below the top
    eye_smoothing         0.08 s, the time constant with which the eye follows steps
    origin_forward        0 m. This and the next two place a C host's origin, and do nothing here
    origin_left           0 m
    origin_up             0 m
    event_mask            4294967295, a bit for each type of event to keep
"""
