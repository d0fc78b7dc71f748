import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pybullet as p
import pytest
from pytest import approx

import amble_pybullet as amble
from amble_pybullet.__main__ import main

FLOOR = {"box": [40, 40, 1], "position": [0, 0, -0.5]}
HERO = {"name": "hero"}


def last_rows(tmp_path, scene):
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    assert main(["run", str(tmp_path / "scene.json"), "--trace", str(tmp_path / "trace.csv")]) == 0
    with (tmp_path / "trace.csv").open() as file:
        return {
            row["name"]: (int(row["tick"]), *(float(row[a]) for a in "xyz"), row["ground"])
            for row in csv.DictReader(file)
        }


@pytest.mark.parametrize(
    ("ground", "top"),
    [
        ({"box": [9, 9, 2]}, 1),
        ({"sphere": 1.5}, 1.5),
        ({"cylinder": [3, 1]}, 0.5),
        ({"capsule": [0.5, 3]}, 1.5),
        ({"cone": [9, 2]}, 1),
        (
            {
                "compound": [
                    {"sphere": 0.2},
                    {"capsule": [0.5, 3], "position": [0, 0, 1], "rotation": [1, 0, 0, 1]},
                ]
            },
            1.5,
        ),
        ({"plane": [0, 0, 1], "position": [0, 0, 0.5]}, 0.5),
        ({"mesh": "ground.obj", "scale": 0.8}, 1),
        ({"hull": [[-9, -9, 1], [9, -9, 1], [0, 9, 1], [0, 0, -1]]}, 1),
        ({"mesh": {"vertices": [[-9, -9, 1], [9, -9, 1], [0, 9, 1]], "triangles": [[0, 1, 2]]}}, 1),
        ({"mesh": "ground.obj"}, 1.25),
        ({"heightfield": {"columns": 5, "rows": 3, "spacing": 2, "heights": [-3, 1, 1, 1, 0] * 3}}, 1),
    ],
)
def test_runs_each_shape(tmp_path, ground, top):
    (tmp_path / "ground.obj").write_text("v -9 -9 1.25\nv 9 -9 1.25\nv 0 9 1.25\nf 1 2 3\n")
    scene = {"duration": 1, "bodies": [ground], "characters": [{**HERO, "position": [0, 0, 2]}]}
    assert last_rows(tmp_path, scene)["hero"] == approx((60, 0, 0, top, "walkable"), abs=0.005)


def test_runs_scripts_platforms_and_joints(tmp_path):
    script = [
        {"at": 0.5, "mode": "dynamic", "impulse": [0, 140, 0]},
        {"at": 0, "move": [1, 0, 0], "height": 1},
    ]
    scene = {
        "duration": 1,
        "rate": 30,
        "substeps": 4,
        "bodies": [
            FLOOR,
            {"name": "=deck", "box": [1, 1, 1], "position": [0, 9, 3], "velocity": [2, 0, 0]},
            {"name": "bob", "sphere": 0.1, "position": [9, 0, 3], "mass": 1},
        ],
        "characters": [{**HERO, "script": script}],
        "joints": [{"a": "bob", "pivot": [9, 0, 4]}],
    }
    rows = last_rows(tmp_path, scene)
    assert rows["hero"] == approx((30, 1, 0.2, 0, "walkable"), abs=0.02)
    assert rows["'=deck"] == approx((30, 2, 9, 3, ""))
    assert rows["bob"] == approx((30, 9, 0, 3, ""), abs=1e-3)


def test_runs_surfaces_moves_and_scripts_that_repeat(tmp_path):
    lift = [{"velocity": [0, 0, 1]}, {"at": 0.25, "velocity": [0, 0, 0]}]
    scene = {
        "$schema": "scene.schema.json",
        "duration": 1,
        "bodies": [
            {**FLOOR, "surface_velocity": [0, 1, 0], "colour": "#336699", "comment": "a belt"},
            {"name": "wall", "box": [1, 9, 9], "position": [2, 0, 0]},
            {"name": "lift", "box": [2, 2, 1], "position": [9, 9, 1], "repeat": 0.5, "script": lift},
            {
                "name": "gone",
                "box": [2, 2, 1],
                "position": [-9, 0, 0],
                "script": [{"at": 0.5, "remove": True}],
            },
        ],
        "characters": [
            {
                "dash_speed": 16,
                "colour": "#ff0000",
                "script": [{"at": 0.5, "dash": [1, 0, 0], "ignore": "wall"}],
            },
            {"position": [9, 9, 1.5], "shape": "box", "colour": [1, 0, 0, 1], "script": [{"turn": 1}]},
            {"position": [-9, 0, 0.5]},
        ],
    }
    rows = last_rows(tmp_path, scene)
    assert rows["character 1"] == approx((60, 4, 1, 0, "walkable"), abs=0.03)
    assert rows["character 2"] == approx((60, 9, 9, 2, "walkable"), abs=0.02)
    assert (rows["gone"][0], rows["character 3"][3]) == approx((30, 0), abs=0.01)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 100000, "JSON"),
        ({"duration": -1}, "duration must be bigger than or equal to 0"),
        ({"duration": 1e7}, "at most"),
        ('{"duration": 1, "duration": 2}', "appears twice"),
        ('{"duration": NaN}', "not JSON"),
        ({"version": 2}, "version"),
        ({"gravity_toward": [0, 0, 0]}, "'gravity_toward', which cannot be staged"),
        ({"bodies": [{"compound": [{"hull": [[0, 0, 0]]}]}]}, "compound[0] has the key 'hull'"),
        ({"characters": [{"moves": ["grapple"]}]}, "'grapple' cannot be staged"),
        ({"characters": [{"script": [{"hold": None}]}]}, "characters[0].script[0] has the key 'hold'"),
        ({"characters": [{"script": [{"base": "ship"}]}]}, "characters[0].script[0].base names no body"),
        ({"characters": [{"script": [{"at": 0.5, "height": 0.1}]}]}, "characters[0].script[0].height: "),
        ({"speed": 1}, "'speed'"),
        ({"bodies": [{"box": [1, 1, 1], "sphere": 1}]}, "bodies[0] needs exactly one"),
        ({"bodies": [{"box": [1, 0, 1]}]}, "bodies[0].box[1] must be bigger"),
        ({"bodies": [{"mesh": "missing.obj"}]}, "missing.obj"),
        ({"bodies": [{"mesh": {"vertices": [[0, 0, 0]], "triangles": [[0, 0, 7]]}}]}, "vertex 7"),
        ({"characters": [HERO, HERO]}, "characters[1].name"),
        ({"characters": [{**HERO, "radius": 0}]}, "characters[0]: "),
        ({"characters": [{**HERO, "script": [{"at": 0, "move": 1}]}]}, "characters[0].script[0].move"),
        ({"joints": [{"a": "nobody", "pivot": [0, 0, 0]}]}, "joints[0].a"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_scene_is_named_and_keeps_the_old_trace(tmp_path, capsys, change, cause):
    scene, trace = tmp_path / "scene.json", tmp_path / "trace.csv"
    scene.write_text(change if isinstance(change, str) else json.dumps({"duration": 1, **change}))
    trace.write_text("old")
    assert main(["run", str(scene), "--trace", str(trace)]) == 1
    assert cause in capsys.readouterr().err
    assert trace.read_text() == "old"


def test_the_module_runs_and_prints_nothing(tmp_path):
    field = {"heightfield": {"columns": 2, "rows": 2, "spacing": 9, "heights": [0] * 4}}
    (tmp_path / "scene.json").write_text(json.dumps({"duration": 1, "bodies": [field], "characters": [HERO]}))
    command = [sys.executable, "-m", "amble_pybullet", "run", tmp_path / "scene.json"]
    assert subprocess.run(command, check=True, capture_output=True).stdout == b""


def test_the_package_has_the_version_of_the_library():
    root = Path(__file__).parents[2]
    version = ".".join(
        re.findall(r"#define AMBLE_VERSION_\w+ (\d+)", (root / "include/amble/base.h").read_text())
    )
    assert f'\nversion = "{version}"\n' in (root / "pyproject.toml").read_text()


def test_no_kind_of_body_makes_bullet_print_a_warning():
    script = """
import amble_pybullet as amble, worlds
client = worlds.connect()
for kind in "box", "rigid", "offset", "hull", "mesh":
    worlds.floor(kind=kind)
amble.Character(client)
worlds.run(0.1)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, cwd=Path(__file__).parent
    )
    assert done.stdout == b""


@pytest.mark.skipif(
    "AMBLE_C_EXAMPLE" not in os.environ, reason="AMBLE_C_EXAMPLE does not name the built example"
)
def test_the_c_example_climbs_its_stairs():
    example = os.environ["AMBLE_C_EXAMPLE"]
    *feet, ground = subprocess.run(
        [example, amble.plugin_path()], check=True, capture_output=True, text=True
    ).stdout.split()
    assert [*map(float, feet), ground] == approx([4, 0, 0.9, "walkable"], abs=0.01)
    failed = subprocess.run([example, "/no/such/plugin.so"], capture_output=True, text=True)
    assert (failed.returncode, failed.stderr.strip()) == (1, "create step_height: the plugin is not loaded")


def run_examples(page):
    names = {}
    for example in re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / page).read_text(), re.DOTALL
    ):
        exec(example, names)
    return names


def test_the_examples_in_the_manual_run(client):
    p.disconnect(client)
    names = run_examples("docs/pybullet.md")
    assert names["hero"].velocity == approx((1.5, 0, 0), abs=0.02)
    assert names["standing"].all()
    assert names["crowd"].arrived.all()
    assert run_examples("docs/pybullet-environments.md")["observation"].shape == (41,)


def test_the_example_in_the_readme_runs(client):
    p.disconnect(client)
    assert run_examples("README.md")["crowd"].positions[:, 0] == approx([3] * 5, abs=0.1)
