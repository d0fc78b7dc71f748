import gc
import sys

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, position_of, run

import amble_pybullet as amble

LENS = p.computeProjectionMatrixFOV(60, 1, 0.05, 20)
UPRIGHT = 0.7071, 0, 0, 0.7071


def bodies_seen(view):
    return np.reshape(p.getCameraImage(48, 48, view, LENS)[4], (48, 48))


def side_on(hero):
    x, y, _ = hero.position
    return bodies_seen(p.computeViewMatrix((x, y - 2, 0.9), (x, y, 0.9), (0, 0, 1)))


def angles(hero):
    return [state[0] for state in p.getJointStates(hero.body, range(p.getNumJoints(hero.body)))]


def test_a_figure_walks_as_a_capsule_does_and_swings_its_limbs(client, mode):
    floor()
    block(1, 9, -9, 9, 0, 0.2)
    block(2, 2.5, -0.3, 0.3, 0.2, 0.9, mass=5)
    block(2, 2.5, 2.7, 3.3, 0.2, 0.9, mass=5)
    person, plain = (
        amble.Character(client, mode=mode, figure=True),
        amble.Character(client, (0, 3, 0), mode=mode),
    )
    both = amble.Crowd.of([person, plain])
    both.move((1.4, 0, 0))
    swings = np.array([run(0.05) or angles(person) for _ in range(40)])
    assert person.position[::2] == approx(plain.position[::2], abs=0.01)
    assert (np.ptp(swings, axis=0) > 0.8).sum() == 4
    snapshot, then = amble.save_state(client), angles(person)
    both.move((0, 0, 0))
    run(0.1)
    assert angles(person) == approx([0] * 5, abs=1e-3)
    amble.restore_state(snapshot)
    assert angles(person) == approx(then)


def test_cameras_and_rays_give_a_figure_one_id(client):
    hero = amble.Character(client, figure=True)
    seen = side_on(hero)
    assert set(seen.ravel()) == {-1, hero.body}
    assert (seen == hero.body).any(1).sum() == approx(38, abs=3)
    assert {p.rayTest((0, -2, z), (0, 0, z))[0][0] for z in (0.2, 0.9, 1.7)} == {hero.body}


@pytest.mark.parametrize("fixed", [False, True])
def test_an_attached_body_follows_and_nothing_meets_it(client, mode, fixed):
    floor()
    hero, other = amble.Character(client, mode=mode), amble.Character(client, (1, 0.65, 0))
    model = p.loadURDF("humanoid/humanoid.urdf", globalScaling=0.25, useFixedBase=fixed)
    hero.attach(model, (0.1, 0, 0.9), UPRIGHT)
    hero.face((0, 1, 0))
    hero.move((2, 0, 0))
    run(1)
    assert (*hero.position, *other.position) == approx((2, 0, 0, 1, 0.65, 0), abs=0.01)
    assert position_of(model) == approx(np.add(hero.position, (0, 0.1, 0.9)))
    seen = side_on(hero)
    assert model in seen and hero.body not in seen
    merged = amble.character_ids(client, seen)
    assert np.array_equal(merged, np.where(seen == model, hero.body, seen))
    assert p.rayTest((2, -2, 1), (2, 2, 1))[0][0] == hero.body


@pytest.mark.parametrize("how", ["detach", "remove"])
def test_a_body_that_is_let_go_is_solid_again(client, how):
    floor()
    hero, parcel = amble.Character(client), block(0, 0.4, 0, 0.4, 0, 0.4, mass=1)
    hero.attach(parcel, (0.6, 0, 1))
    run(0.1)
    if how == "detach":
        hero.detach(parcel)
        assert hero.body in side_on(hero)
    else:
        hero.remove()
    run(1)
    assert position_of(parcel) == approx((0.6, 0, 0.2), abs=0.01)


def test_a_body_that_takes_an_attached_ones_id_stays_put(client):
    hero, parcel = amble.Character(client), block(0, 1, 0, 1, 0, 1)
    hero.attach(parcel)
    p.removeBody(parcel)
    assert floor() == parcel
    run(0.2)
    assert (position_of(parcel), hero.ground.body) == ((0, 0, -0.5), parcel)
    for use, cause in (
        (lambda: hero.attach(hero.body), "cannot be attached"),
        (lambda: hero.attach(parcel, orientation=(0, 0, 0, 0)), "orientation"),
        (lambda: hero.detach(parcel), "not attached"),
    ):
        with pytest.raises(amble.InvalidArgument, match=cause):
            use()


@pytest.mark.parametrize("figure", [False, True])
def test_the_eye_looks_along_the_heading_and_past_its_own_head(client, figure):
    ground, ahead, left = floor(), block(-1, 1, 3, 4, 0, 3), block(-4, -3, -1, 1, 0, 3)
    hero = amble.Character(client, facing=(0, 1, 0), figure=figure)
    run(0.5)
    assert hero.eye_pose()[0] == approx((0, 0, 1.68), abs=0.005)
    assert hero.body not in bodies_seen(hero.view_matrix())
    views = hero.view_matrix(), hero.view_matrix(yaw=90), hero.view_matrix(pitch=-45)
    assert [bodies_seen(view)[24, 24] for view in views] == [ahead, left, ground]


@pytest.mark.parametrize("figure", [False, True])
@pytest.mark.parametrize("how", ["removed", "handed over"])
def test_a_character_shows_again_however_its_last_attachment_goes(client, figure, how):
    parcel = block(0, 0.1, 0, 0.1, 0, 0.1)
    hero, other = amble.Character(client, figure=figure), amble.Character(client, (9, 0, 0))
    colours = [look[7] for look in p.getVisualShapeData(hero.body)]
    hero.attach(parcel)
    hero.attach(parcel, (0, 0, 1))
    assert hero.body not in side_on(hero)
    if how == "removed":
        p.removeBody(parcel)
    else:
        other.attach(parcel)
    assert hero.body in side_on(hero)
    assert [look[7] for look in p.getVisualShapeData(hero.body)] == colours


def test_picking_up_what_it_stands_on_does_not_lift_it(client, mode):
    floor()
    crate = block(-0.5, 0.5, -0.5, 0.5, 0, 0.3, mass=20)
    hero = amble.Character(client, (0, 0, 0.3), mode=mode)
    run(0.5)
    hero.attach(crate, (0, 0, 0.5))
    assert max(run(1 / 240) or hero.position[2] for _ in range(240)) < 0.31
    assert hero.position == approx((0, 0, 0), abs=0.01)
    assert not p.getContactPoints(crate)


@pytest.mark.parametrize("role", ["attached", "trigger"])
def test_a_new_mass_leaves_a_body_unsolid(client, role):
    hero, parcel = amble.Character(client), block(1.5, 2.5, -0.5, 0.5, 0, 1, mass=1)
    if role == "attached":
        hero.attach(parcel, (2, 0, 0.5))
    else:
        amble.set_surface(client, parcel, medium="trigger")
    for mass in (0, 3):
        p.changeDynamics(parcel, -1, mass=mass)
        assert p.rayTest((2, 3, 0.5), (2, -3, 0.5))[0][0] == -1


@pytest.mark.parametrize("figure", [False, True])
def test_looks_leave_nothing_behind_after_a_reset(client, figure):
    def objects_after(episodes):
        for episode in episodes:
            p.resetSimulation()
            amble.Character(client, figure=figure, height=1.5 + episode / 100)
        gc.collect()
        return sys.getallocatedblocks()

    before = objects_after(range(5))
    assert objects_after(range(5, 25)) - before < 500  # one mesh is over a thousand
