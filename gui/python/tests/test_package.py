"""Tests of the installed package. WARGAUGE names the command line, whose JSON it must match."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import numpy
import wargauge

FIXTURES = Path(__file__).parents[3] / "fixtures"
SQUAD = {"kind": "morale", "rules": "dom6", "spells": ["wailing-winds"], "morale": 12, "squad_size": 20}


def printed(*arguments):
    return json.loads(subprocess.check_output([os.environ["WARGAUGE"], *arguments, "--format", "json"]))


class Package(unittest.TestCase):
    def test_every_saved_kind_gives_the_json_of_the_command_line(self):
        files = sorted(FIXTURES.glob("saved/v1-*.toml"))
        self.assertGreater(len(files), 5)
        for file in files:
            with self.subTest(file.name):
                self.assertEqual(wargauge.run(file), printed("run", file))

    def test_dice_and_rules_do_too(self):
        text = "Each time this model makes an attack, add 1 to the Hit roll."
        self.assertEqual(wargauge.dice("4d6kh3"), printed("dice", "4d6kh3"))
        self.assertEqual(wargauge.rule(text), printed("rule", text))

    def test_units_are_loaded(self):
        with tempfile.TemporaryDirectory() as folder:
            mod = Path(folder, "own.dm")
            mod.write_text('#newmonster 7000\n#name "Pikeman"\n#mor 12\n#size 3\n#end\n')
            self.assertIn("Pikeman", json.dumps(wargauge.load(mod)))
            self.assertEqual(wargauge.load(str(mod), catalogues=[]), printed("import", mod))

    def test_numbers_of_numpy_are_numbers(self):
        self.assertEqual(wargauge.run({**SQUAD, "morale": numpy.int64(12)}), wargauge.run(SQUAD))

    def test_bad_input_raises_our_messages(self):
        self.assertRaisesRegex(wargauge.Error, "^morale", wargauge.run, {**SQUAD, "morale": 500})
        self.assertRaisesRegex(wargauge.Error, "view", wargauge.run, SQUAD, view="nothing")
        self.assertRaisesRegex(wargauge.Error, "missing.toml", wargauge.run, "missing.toml")
        self.assertRaisesRegex(wargauge.Error, "^none: cannot", wargauge.load, "list.txt", catalogues="none")
        self.assertRaisesRegex(wargauge.Error, "character", wargauge.dice, "d6 +")
        self.assertRaises(ValueError, wargauge.run, {**SQUAD, "morale": float("nan")})
        self.assertRaises(TypeError, wargauge.run, {**SQUAD, "morale": object()})
        self.assertRaises(TypeError, wargauge.dice, 6)

    def test_python_runs_while_the_work_goes_on(self):
        # The work cannot end until this thread has written its file, which takes the GIL.
        with tempfile.TemporaryDirectory() as folder:
            pipe, results = Path(folder, "scenario.json"), []
            os.mkfifo(pipe)
            worker = threading.Thread(target=lambda: results.append(wargauge.run(pipe)))
            worker.start()
            pipe.write_text(json.dumps({"version": 1, **SQUAD}))
            worker.join()
            self.assertEqual(results, [wargauge.run(SQUAD)])
