"""test_binding.py LIBRARIES...: the whole API works without macros and inline functions."""

import ctypes
import re
import subprocess
import sys
import unittest
from ctypes import byref
from pathlib import Path
from typing import Any

from binding import INLINE_FUNCTION, Binding, code_of, text_of

ROOT = Path(__file__).resolve().parents[2]
LIBRARIES = sys.argv[1:]
api = Binding(ROOT / "include", LIBRARIES)


def sized(kind: Any) -> Any:
    return kind(size=ctypes.sizeof(kind))


class Headers(unittest.TestCase):
    def test_a_c_header_declares_each_export(self) -> None:
        listing = subprocess.check_output(["nm", "-D", "--defined-only", "-j", *LIBRARIES], text=True)
        exports = set(re.findall(r"(?m)^amble_\w+$", listing))
        # The drop-in is a C++ class, and these take one.
        wanted = {name for name in exports if not name.startswith("amble_drop_in_")}
        self.assertEqual(wanted, set(api.functions))

    def test_an_inline_function_only_calls_an_exported_one(self) -> None:
        count = 0
        for header in api.headers:
            if header.name == "vector.h":  # arithmetic, which each language has for itself
                continue
            for signature, body in INLINE_FUNCTION.findall(code_of(header)):
                match = re.fullmatch(r" AMBLE_SIZED\(\w+, (\w+)\); (\w+)\(&\1[\w, ]*\); return \1; ", body)
                self.assertTrue(match and match[2] in api.functions, signature)
                count += 1
        self.assertGreater(count, 0)

    def test_a_macro_is_a_literal(self) -> None:
        for header in api.headers:
            for name, value in re.findall(r"(?m)^#define (\w+)(.*)", text_of(header)):
                if name not in ("AMBLE_API", "AMBLE_VISIBLE", "AMBLE_SIZED"):
                    self.assertRegex(value.strip(), r'^(|"\w+"|\(?-?[\d.e]+\)?|UINT\d+_MAX)$', name)

    def test_fields_are_where_c_puts_them(self) -> None:
        record = (ROOT / "tests/abi/record.txt").read_text()
        fields = re.findall(r"(?m)^field (\w+)\.(\w+): (\d+) bytes at (\d+)$", record)
        self.assertGreater(len(fields), 0)
        for struct, name, size, offset in fields:
            field = getattr(api.types[struct], name)
            self.assertEqual((field.size, field.offset), (int(size), int(offset)), f"{struct}.{name}")


class Calls(unittest.TestCase):
    def ok(self, result: Any) -> None:
        self.assertEqual(result.code, api.AMBLE_OK, result.message)

    def test_every_function_answers_zeros(self) -> None:
        for name, function in api.functions.items():
            with self.subTest(name):
                result = function(*(kind() for kind in function.argtypes))
                if function.restype is not api.amble_result:
                    continue
                if result.code == api.AMBLE_OK:
                    self.assertRegex(name, "_(destroy|remove)$")  # which ignore null
                else:
                    self.assertEqual(result.code, api.AMBLE_INVALID_ARGUMENT)
                    self.assertRegex(result.message.decode(), r"^\w+.* ")

    def test_every_definition_gets_its_defaults(self) -> None:
        for name, function in api.functions.items():
            if name.endswith("_init"):
                with self.subTest(name):
                    pointer, *others = function.argtypes
                    made = sized(pointer._type_)
                    units = (kind(1) if kind is ctypes.c_double else kind() for kind in others)
                    self.ok(function(byref(made), *units))
                    self.assertEqual(made.size, ctypes.sizeof(made))
                    self.assertNotEqual(bytes(made), bytes(sized(pointer._type_)))

    def open_game(self) -> None:
        """A character on a plane."""
        self.sim = ctypes.c_void_p()
        self.ok(api.amble_sim_create(None, byref(self.sim)))
        self.addCleanup(lambda: self.ok(api.amble_sim_destroy(self.sim)))
        self.world = api.amble_sim_world(self.sim)
        shape, body = sized(api.amble_shape_def), sized(api.amble_body_def)
        plane, self.floor, player = api.amble_shape_id(), api.amble_object(), api.amble_character_id()
        self.ok(api.amble_shape_def_init(byref(shape), api.AMBLE_SHAPE_PLANE))
        self.ok(api.amble_sim_create_shape(self.sim, byref(shape), byref(plane)))
        self.ok(api.amble_body_def_init(byref(body)))
        body.shape = plane
        self.ok(api.amble_sim_create_body(self.sim, byref(body), byref(self.floor)))
        character = sized(api.amble_character_def)
        self.ok(api.amble_character_def_init(byref(character)))
        self.ok(api.amble_character_create(self.world, byref(character), byref(player)))
        self.player = self.world, player
        self.play(0.1)

    def play(self, seconds: float) -> Any:
        self.ok(api.amble_sim_step(self.sim, seconds, round(seconds * 60)))
        state = sized(api.amble_state)
        self.ok(api.amble_character_get_state(*self.player, byref(state)))
        return state

    def test_a_character_walks_dashes_and_rolls_back(self) -> None:
        self.open_game()
        self.ok(api.amble_character_move(*self.player, api.amble_vec3(2, 0, 0)))
        state = self.play(1)
        self.assertAlmostEqual(state.position.x, 2, 4)
        self.assertEqual((state.movement, state.ground.object), (b"walking", self.floor.value))

        blob, size = ctypes.create_string_buffer(2048), ctypes.c_size_t()
        self.ok(api.amble_character_save(*self.player, blob, len(blob), byref(size)))
        dash = sized(api.amble_dash_def)
        self.ok(api.amble_dash_def_init(byref(dash), 1))
        self.ok(api.amble_dash_add(*self.player, byref(dash)))
        self.ok(api.amble_dash_start(*self.player, api.amble_vec3(0, 1, 0)))
        self.assertAlmostEqual(self.play(0.2).position.y, dash.speed * 0.2, 4)
        self.ok(api.amble_character_restore(*self.player, blob, size))
        self.assertAlmostEqual(self.play(1).position.y, 0, 4)

    def test_a_filter_is_called_back(self) -> None:
        self.open_game()
        no_floor = api.amble_filter(lambda user, character, thing: thing != self.floor.value)
        self.ok(api.amble_world_set_filter(self.world, no_floor, None))
        self.assertLess(self.play(1).position.z, -4)

    def test_a_mode_of_our_own_moves_the_character(self) -> None:
        def rise(tick: Any, mover: Any) -> None:
            api.amble_mover_slide(mover, api.amble_vec3(0, 0, 3 * tick.contents.seconds))

        self.open_game()
        mode = sized(api.amble_movement)
        mode.name = b"rising"
        mode.move = type(mode.move)(rise)
        self.ok(api.amble_character_add_movement(*self.player, byref(mode), None, 0))
        state = self.play(1)
        self.assertEqual(state.movement, b"rising")
        self.assertAlmostEqual(state.position.z, 3, 2)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
