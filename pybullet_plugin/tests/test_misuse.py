import math
import random
import struct

import numpy as np
import pybullet as p
import pytest
from worlds import block, floor, run

import amble_pybullet as amble


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"position": (0, 0)}, "position must be 3 numbers"),
        ({"position": (0, 0, math.nan)}, "position must be a finite"),
        ({"position": "abc"}, "position must be a finite"),
        ({"facing": (0, 0, 0)}, "facing"),
        ({"radius": -1}, "radius"),
        ({"radius": "wide"}, "radius must be"),
        ({"height": 0.1}, "height"),
        ({"raduis": 1}, "did you mean 'radius'"),
        ({"air_jumps": 1.5}, "air_jumps must be a whole"),
        ({"flat_foot": 2}, "flat_foot must be True or False"),
        ({"mode": "ghost"}, "mode must be one of"),
        ({"preset": 3}, "preset must be one of"),
        ({"colour": (1, 0)}, "colour must be 4"),
        ({"visual_shape": -4}, "visual_shape"),
    ],
)
def test_a_bad_character_is_refused_and_leaves_nothing(client, keywords, cause):
    with pytest.raises(amble.InvalidArgument, match=cause):
        amble.Character(client, **keywords)
    assert p.getNumBodies() == 0


@pytest.mark.parametrize("number", [5, -1, None, 10**12])
def test_a_bad_client_is_refused(client, number):
    with pytest.raises(amble.AmbleError, match="client"):
        amble.Character(number)


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda c: c.move((1, 2)), "velocity must be 3"),
        (lambda c: c.move((math.inf, 0, 0)), "velocity must be a finite"),
        (lambda c: c.move((10**400, 0, 0)), "velocity must be a finite"),
        (lambda c: c.move(None), "velocity"),
        (lambda c: c.drive(math.nan), "forward"),
        (lambda c: c.jump(), "either a speed or a height"),
        (lambda c: c.jump(-1), "speed"),
        (lambda c: c.resize(0.1), "height"),
        (lambda c: c.teleport(np.zeros((3, 3))), "position"),
        (lambda c: c.configure(move_speed=1, radius=-1), "radius"),
        (lambda c: c.ignore(99), "no body"),
        (lambda c: c.ignore(0, 3), "no such link"),
        (lambda c: c.ignore(c), "itself"),
        (lambda c: c.restore(b"not a state"), "blob"),
        (lambda c: c.restore(c.save()[:-9]), "blob"),
        (lambda c: c.restore("text"), "bytes"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(client, use, cause):
    floor()
    hero = amble.Character(client)
    run(0.1)
    before = hero.save(), hero.settings
    with pytest.raises(amble.AmbleError, match=cause):
        use(hero)
    assert (hero.save(), hero.settings) == before


def test_only_a_lone_primitive_can_be_adopted(client):
    hero = amble.Character(client)
    rigid = p.createMultiBody(0, p.createCollisionShape(p.GEOM_CAPSULE), useMaximalCoordinates=True)
    causes = {
        floor(kind="hull"): "one capsule",
        p.loadURDF("r2d2.urdf"): "no links",
        rigid: "multibody",
        hero.body: "already",
        77: "no body",
    }
    for body, cause in causes.items():
        with pytest.raises(amble.AmbleError, match=cause):
            hero._link.ask("create", body, 0, 0, 0, 1, 0, 0, 0, 0)


def test_a_direct_call_from_another_process_is_refused(client):
    plugin = p.loadPlugin(amble.plugin_path())
    result, _, message = p.executePluginCommand(plugin, "@session", [0] * 11)
    assert result < 0
    assert b"server's process" in bytes(message)


def test_random_commands_never_break_the_plugin(client):
    floor(kind="mesh")
    block(1, 2, -1, 1, 0, 1, mass=5)
    hero = amble.Character(client)
    plugin, rng = p.loadPlugin(amble.plugin_path()), random.Random(1)
    names = (
        "state move drive jump teleport contacts events face jump_to_height release_jump launch resize "
        "reset mode locomotion ignore fits session units create setting_names defaults settings configure "
        "characters save restore pushes set_pushes more unknown crouch velocity displace correct "
        "enabled gravity up plane_normal base details eye movement touching extras set_extras scan free_spot "
        "predict sweep ray slide simulate surface add_dash add_mantle remove_move active dash glide let_go "
        "parent_velocity attach detach attachments go stop trip avoid avoided save_trip restore_trip spots"
    )
    values = [0, 1, 1, 1, 2, -1, -2, 0.5, 3, 8, 1e13, -1e300, math.nan, math.inf]
    accepted = 0
    for _ in range(6000):
        name = rng.choice(names.split()) + rng.choice(["", "", " radius", "  air_jumps flat_foot "])
        numbers = [rng.choice([1, hero._id]), *rng.choices(values, k=16)][: rng.choice([*range(10), 16, 17])]
        ints = struct.unpack(f"{2 * len(numbers)}i", struct.pack(f"{len(numbers)}d", *numbers))
        result = p.executePluginCommand(plugin, name, (0, *ints))
        accepted += (result if isinstance(result, int) else result[0]) >= 0
        p.stepSimulation()
    p.executePluginCommand(plugin, "unknown")  # drops what "more" queued
    assert accepted > 200
    assert all(map(math.isfinite, hero.position))
