import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, position_of, run

import amble_pybullet as amble

VOLUMES = ["box", "rigid", "hull"]


@pytest.mark.parametrize("standable", [True, False])
def test_a_robot_need_never_be_ground(client, mode, standable):
    floor()
    car = p.loadURDF("racecar/racecar.urdf", (1, 0, 0), useFixedBase=True)
    amble.set_surface(client, car, standable=standable)
    hero = amble.Character(client, mode=mode)
    hero.move((1, 0, 0))
    assert (
        car in {run(1 / 240) or (hero.ground.state == "walkable" and hero.ground.body) for _ in range(360)}
    ) == standable


def test_a_belt_carries_and_reports_its_tag_until_it_is_made_plain(client, mode):
    belt = floor(kind="mesh")
    amble.set_surface(client, belt, velocity=(0, 2, 0), tag=2**32 - 1)
    hero = amble.Character(client, mode=mode)
    run(0.5)
    assert hero.velocity == approx((0, 2, 0), abs=1e-6)
    assert hero.details.ground_tag == 2**32 - 1
    amble.set_surface(client, belt)
    run(0.5)
    assert hero.velocity == approx((0, 0, 0), abs=1e-6)


def test_ice_limits_acceleration(client):
    amble.set_surface(client, floor(), slipperiness=0.9)
    hero = amble.Character(client)
    run(0.1)
    hero.move((4, 0, 0))
    run(0.9)
    assert hero.velocity[0] == approx(1, abs=0.02)


@pytest.mark.parametrize("kind", VOLUMES)
def test_a_trigger_reports_and_blocks_nothing_until_it_is_solid_again(client, mode, kind):
    floor()
    gate = block(1, 2, -2, 2, 0, 2, kind=kind)
    amble.set_surface(client, gate, medium="trigger")
    crate = block(1.3, 1.7, 1, 1.4, 2, 2.4, mass=1)
    hero = amble.Character(client, mode=mode)
    hero.move((3, 0, 0))
    run(1)
    assert hero.position == approx((3, 0, 0), abs=0.01)
    assert [e.type for e in hero.events() if e.body == gate] == ["trigger_entered", "trigger_left"]
    assert position_of(crate)[2] == approx(0.2, abs=0.02)
    amble.set_surface(client, gate)
    hero.move((-3, 0, 0))
    run(0.5)
    assert hero.position[0] == approx(2.3, abs=0.01)


@pytest.mark.parametrize("kind", VOLUMES)
def test_floats_in_water(client, mode, kind):
    amble.set_surface(client, block(-9, 9, -9, 9, -9, 0, kind=kind), medium="water", buoyancy=1.25)
    hero = amble.Character(client, (0, 0, -1.3), mode=mode)
    run(3)
    assert hero.locomotion == "swimming"
    assert hero.details.submerged == approx(0.8, abs=0.02)


@pytest.mark.parametrize("kind", VOLUMES)
def test_climbs_a_ladder(client, mode, kind):
    floor()
    block(1, 9, -9, 9, 0, 3, kind="mesh")
    amble.set_surface(client, block(0.8, 1, -0.4, 0.4, 0, 3, kind=kind), medium="ladder")
    hero = amble.Character(client, mode=mode)
    hero.move((2, 0, 0))
    run(1)
    assert hero.locomotion == "climbing"
    run(2)
    assert hero.position[2] == approx(3, abs=0.01)


def test_a_body_that_takes_an_id_does_not_take_its_surface(client):
    floor()
    pool = block(1, 2, -2, 2, 0, 2)
    amble.set_surface(client, pool, medium="water")
    p.removeBody(pool)
    assert block(1, 2, -2, 2, 0, 2) == pool
    hero = amble.Character(client)
    hero.move((3, 0, 0))
    run(0.5)
    assert hero.position[0] == approx(0.7, abs=0.01)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"body": 9}, "no body"),
        ({"body": 1}, "character"),
        ({"link": 0}, "no such link"),
        ({"medium": "lava"}, "medium"),
        ({"medium": "water", "slipperiness": 2}, "slipperiness"),
        ({"tag": -1}, "tag"),
    ],
)
def test_a_bad_surface_is_refused_and_changes_nothing(client, keywords, cause):
    ground, hero = floor(), amble.Character(client)
    with pytest.raises(amble.InvalidArgument, match=cause):
        amble.set_surface(client, **{"body": ground, **keywords})
    run(0.1)
    assert hero.ground[:2] == ("walkable", ground)
