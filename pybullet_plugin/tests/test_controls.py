"""Input other than walking, the moves and the queries."""

import math
import pydoc
import re

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, position_of, run

import amble_pybullet as amble
from amble_pybullet._moves import PARAMETERS


def test_help_lists_every_setting_with_its_default(client):
    text = pydoc.render_doc(amble.Character, renderer=pydoc.plaintext)
    for name, value in amble.Character(client).settings.items():
        listed = re.search(rf"^[ |]+{name}  +(True|False|-?\d[\d.e]*\b|.capsule)", text, re.MULTILINE)
        assert listed, f"_settings.py lacks {name}"
        assert {"True": True, "False": False, '"capsule': 0}.get(listed[1]) == value or float(
            listed[1]
        ) == value


def test_velocity_displacement_and_correction(client, mode):
    floor()
    block(3, 4, -9, 9, 0, 3)
    hero = amble.Character(client, mode=mode)
    hero.set_velocity((2, 0, 4.905))
    run(1)
    assert hero.position == approx((2, 0, 0), abs=0.02)
    hero.displace((0, 1, 0), 0.25)
    run(0.5)
    assert hero.position == approx((2, 1, 0), abs=0.03)
    hero.correct((2, 0, 0))
    assert hero.position[0] == approx(2.7, abs=0.005)
    hero.set_parent_velocity((0, -2, 0))
    run(0.5)
    assert hero.details.base_velocity == approx((0, -2, 0))


def test_its_own_gravity_up_and_plane(client, mode):
    block(-9, 9, -2, -1, -9, 9)
    hero = amble.Character(client, mode=mode)
    hero.set_gravity((0, -9.81, 0))
    run(1)
    hero.set_plane_normal((0, 0, 1))
    assert hero.state.up == approx((0, 1, 0))
    before = hero.position
    hero.move((1, 0, 1))
    run(0.5)
    assert hero.position[0] > 0.4 and hero.position[1:] == approx((-1, before[2]), abs=0.005)
    hero.set_plane_normal(None)
    hero.set_up((0, 0, 1))
    run(0.01)
    assert hero.state.up == approx((0, 0, 1))


def test_stays_with_a_base_through_a_jump(client, mode):
    ship = block(-1, 1, -1, 1, -1, 0)
    hero = amble.Character(client, mode=mode)
    hero.set_base(ship)
    run(0.1)
    hero.jump(4)
    run(0.1)
    p.resetBaseVelocity(ship, (5, 0, 0))
    run(1)
    assert hero.position[0] == approx(position_of(ship)[0], abs=0.05)


def test_a_disabled_character_stays_put_and_blocks_nothing(client, mode):
    floor()
    idle, hero = amble.Character(client, (1, 0, 0.5), mode=mode), amble.Character(client)
    idle.set_enabled(False)
    hero.move((2, 0, 0))
    run(1)
    assert (hero.position[0], *position_of(idle.body)) == approx((2, 1, 0, 1.4), abs=0.01)
    idle.set_enabled(True)
    run(0.5)
    assert idle.position == approx((1, 0, 0), abs=0.01)


@pytest.mark.parametrize("move", PARAMETERS)
def test_each_parameter_of_a_move_reaches_it(client, move):
    hero = amble.Character(client)
    for name in PARAMETERS[move]:
        assert name in amble.Character.add_move.__doc__
        with pytest.raises(amble.InvalidArgument, match=f"{name}|count"):
            hero.add_move(move, **{name: -1e20})
    hero.add_move(move)
    hero.remove_move(move)
    for use in (lambda: hero.is_doing(move), hero.dash, hero.glide, hero.let_go):
        with pytest.raises(amble.InvalidArgument, match="does not have that move"):
            use()
    with pytest.raises(amble.InvalidArgument, match=f"no {move} parameter 'sped'"):
        hero.add_move(move, sped=1)


def test_a_dash_covers_its_distance_and_replays(client, mode):
    floor()
    hero = amble.Character(client, mode=mode)
    hero.add_move("dash", speed=8, seconds=0.5, air_dashes=2)
    run(0.1)
    hero.dash()
    run(0.2)
    assert hero.is_doing("dash")
    snapshot = amble.save_state(client)
    for _ in range(2):
        run(0.5)
        assert hero.position[0] == approx(4, abs=0.05)
        amble.restore_state(snapshot)


def test_glides(client, mode):
    hero = amble.Character(client, mode=mode)
    hero.add_move("glide", fall_speed=1)
    hero.glide()
    run(1)
    assert hero.velocity[2] == approx(-1, abs=0.01)


@pytest.mark.parametrize("kind", ["box", "mesh"])
def test_hangs_from_a_ledge_and_lets_go(client, mode, kind):
    floor()
    block(0.5, 9, -9, 9, 0, 2.5, kind=kind)
    hero = amble.Character(client, (0, 0, 1.2), mode=mode)
    hero.add_move("ledge_hang", climb_speed=0)
    hero.move((2, 0, 0))
    run(1)
    assert (hero.details.movement, hero.position[2] > 0.4) == ("ledge_hang", True)
    hero.let_go()
    run(1)
    assert hero.position[2] == approx(0, abs=0.005)


@pytest.mark.parametrize("kind", ["box", "mesh"])
def test_queries_see_the_world_and_change_nothing(client, kind):
    ground, step, wall = (
        floor(kind=kind),
        block(1, 9, -9, 9, 0, 0.2, kind=kind),
        block(3, 4, -9, 9, 0, 4, kind=kind),
    )
    amble.set_surface(client, wall, tag=7)
    hero, other = amble.Character(client, facing=(0, 1, 0)), amble.Character(client, (0, 2, 0))
    run(0.1)
    before = hero.save()
    assert hero.predict_move((5, 0, 0)) == approx((2.7, 0, 0.2), abs=0.005)
    assert hero.sweep((5, 0, 0)).body == step
    assert hero.sweep((-5, 0, 0), (0, 0, 1)) is None
    hit = hero.ray((0, 0, 1), (9, 0, 0))
    assert (hit.body, hit.tag, hit.walkable, hit.distance) == (wall, 7, False, approx(3, abs=0.002))
    end, hits = hero.slide((5, 1, 0))
    assert (end[0], hits[-1].body) == (approx(2.7, abs=0.005), wall)
    assert hero.fits(hero.find_free_spot((2.9, 0, 0.3), 1))
    shares, bodies = hero.scan((0, 0, 1), [(4, 0, 0), (0, -4, 0), (0, 4, 0), (0, 0, -4)])
    assert shares == approx([1.7 / 4, 3 / 4, 1, 1 / 4], abs=0.002)
    assert bodies.tolist() == [other.body, wall, -1, ground]
    forecast = hero.simulate(2, move=(2, 0, 0), jump=4, stop_on_landing=True)
    assert hero.save() == before

    hero.move((2, 0, 0))
    hero.jump(4)
    path = [run(1 / 240) or hero.position for _ in forecast.path]
    assert np.array(path) == approx(np.array(forecast.path), abs=1e-6)
    assert (forecast.landing.body, forecast.landing.speed) == (
        step,
        approx(math.sqrt(16 - 0.4 * 9.81), abs=0.1),
    )
