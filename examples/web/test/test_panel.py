"""Tunes the agents in the panel."""
import os
import subprocess

from visit import PLAYER, ROOT, SCENES, TOP_SPEED, Visit

REFUSAL = f".field:has({TOP_SPEED}) .refusal"

CHANGE_EVERY_FIELD = """index => {
  const change = control => control.dispatchEvent(new Event('change'));
  const configs = document.getElementById('config');
  configs.selectedIndex = index;
  change(configs);
  for (const control of document.querySelectorAll('[id^=field-]')) {
    if (control.type === 'checkbox') control.checked = !control.checked;
    else if (control.type === 'text') control.value = Number(control.value) +
        (control.previousSibling.firstChild.step === '1' ? 1 : 0.01);
    else control.selectedIndex = (control.selectedIndex + 1) % control.length;
    change(control);
  }
}"""


class Panel(Visit):
    def shown(self, selector: str) -> list[str]:
        return list(self.browser.run(
            "selector => [...document.querySelectorAll(selector)]"
            ".filter(one => !one.closest('[hidden]')).map(one => one.textContent.trim())",
            selector))

    def assert_d_only_moves_the_player(self) -> None:
        rules = self.user.read("#rules", "value")
        [start] = self.user.find(PLAYER)
        self.user.repeat("#step", 5)
        with self.user.holding_key("d"):
            self.user.repeat("#step", 40)
        self.assertEqual(self.user.read("#rules", "value"), rules)
        self.assertEqual(self.user.tick(), 45)
        self.assertGreater(self.user.find(PLAYER)[0][0], start[0] + 20)

    def test_keys_go_back_to_the_game_after_a_list_is_clicked(self) -> None:
        self.chromium()  # Firefox's open list takes no keys from a test.
        self.begin("scene=drones&crowd=2")
        self.user.click("#rules")
        self.user.press("ArrowDown", "Enter")
        self.assertEqual(self.user.read("#rules", "selectedIndex"), 1)
        self.assert_d_only_moves_the_player()

    def test_keys_go_back_to_the_game_after_a_list_is_tabbed_to(self) -> None:
        self.begin("scene=drones&crowd=2")
        self.user.tab_to("#rules")
        self.user.press("ArrowDown", "ArrowDown")
        self.assertEqual(self.user.read("#rules", "selectedIndex"), 2)
        self.assert_d_only_moves_the_player()

    def test_keys_go_back_to_the_game_after_enter_in_a_box(self) -> None:
        self.begin("scene=drones&crowd=2")
        self.user.type(TOP_SPEED, "2")
        self.assert_d_only_moves_the_player()

    def test_a_comma_is_a_decimal_point_and_nonsense_is_refused(self) -> None:
        self.begin("scene=drones")
        self.user.type(TOP_SPEED, "2,5")
        self.assertIn("top_speed=2.5", self.browser.run("() => location.hash"))
        for text in ("3.5.1", "1,2,3", "4x", "1e999", ""):
            self.user.type(TOP_SPEED, text)
            self.assertEqual(self.user.text(REFUSAL),
                             f"“{text}” is not a number, such as 2.5. It stays at 2.5.")
            self.assertTrue(self.browser.run("() => location.hash").endswith("top_speed=2.5"))

    def test_a_bad_value_is_explained_and_refused(self) -> None:
        self.begin("scene=drones")
        usual = self.frame_after(30)
        self.user.type(TOP_SPEED, "-2")
        self.assertIn("motor.top_speed is -2, but must be from", self.user.text(REFUSAL))
        self.shoot("refusal")
        self.assertEqual(self.frame_after(30), usual)

    def test_the_main_fields_come_first_with_units_and_comments(self) -> None:
        self.begin("scene=stealth")
        labels = self.shown("#fields label")
        self.assertEqual(labels[0], "motor.top_speed m/s")
        self.assertIn("vision.cone.full_angle rad = 85°", labels[:6])
        comment = self.user.text('[id="comment-tactics.takes_cover"]')
        self.assertGreater(len(comment), 10)
        self.assertTrue(any(comment[:30] in header.read_text()
                            for header in (ROOT / "include").rglob("*.hpp")))

    def test_the_filter_finds_a_field(self) -> None:
        self.begin("scene=stealth")
        self.user.type("#filter", "wary_gain")
        self.assertEqual(self.shown("#fields label"), ["wary_gain"])
        self.user.type("#filter", "speed")
        self.shoot("filter")
        self.user.type("#filter", "xyzzy")
        self.assertEqual(self.shown("#fields label, #fields summary"), [])
        self.assertTrue(self.shown("#no-fields"))
        self.assertEqual(self.user.tick(), 0, "typing is no shortcut")

    def test_only_what_applies_is_offered(self) -> None:
        self.begin("scene=crowds")
        self.assertEqual(self.shown("#layers label"), ["Whiskers", "Paths"])
        self.user.click("#scene-stealth")
        self.user.tab_to("#rules")
        for configs, mind in [(["guards"], "TacticalMind"), (["guards", "classic"], "TacticalMind"),
                              (["classic"], "GuardMind")]:
            self.assertEqual(self.shown("#config option"), configs)
            self.assertIn(f"struct {mind} ", self.user.text("#mind-code"))
            self.assertEqual("tactics.takes_cover" in self.shown("#fields label"),
                             mind == "TacticalMind")
            self.user.press("ArrowDown")
        self.user.click('[id="field-tactics.enabled"]')
        self.assertIn("struct TacticalMind ", self.user.text("#mind-code"))
        self.assertIn("tactics.takes_cover", self.shown("#fields label"))

    def test_every_config_copies_as_cpp_that_compiles_alone(self) -> None:
        self.chromium().call("Browser.grantPermissions",
                             permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        for scene in SCENES:
            self.begin(f"scene={scene}" + ("&rules=1" if scene in ("drones", "stealth") else ""))
            for index in range(self.user.read("#config", "length")):
                self.browser.run(CHANGE_EVERY_FIELD, index)
                self.user.click("#copy-cpp")
                self.user.wait("the code shows", lambda: bool(self.user.read("#copied", "open")))
                code = self.browser.run("() => navigator.clipboard.readText()")
                self.assertRegex(code, r"motor\.\w+ = \d")
                compiler = subprocess.run(
                    [os.environ.get("CXX", "c++"), "-std=c++20", "-Wconversion", "-Werror",
                     "-fsyntax-only", f"-I{ROOT}/include", "-xc++", "-"],
                    input=code, text=True, capture_output=True, check=False)
                self.assertEqual(compiler.returncode, 0, compiler.stderr)
                self.shoot("copy")
                self.user.click("#copied-close")
