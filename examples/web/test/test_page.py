"""The page's scenes, clock, links and layers."""
import urllib.parse

from visit import AGENTS, DRAWN_WALL, PLAYER, ROOT, SCENES, TOP_SPEED, Visit


class Desktop(Visit):
    def test_every_scene_runs_and_shows_its_mind(self) -> None:
        self.user.open(self.address)
        for scene in SCENES:
            with self.subTest(scene):
                self.user.click(f"#scene-{scene}")
                first = self.user.frame()
                self.user.wait("time passes", lambda: self.user.tick() > 20)
                self.user.repeat("#step", 500)
                self.assertNotEqual(self.user.frame(), first)
                self.assertTrue(self.user.find(*AGENTS))
                self.assertGreater(float(self.user.text("#cost-tick")), 0)
                self.assertTrue(self.user.text("#help").endswith("."))
                self.assertEqual(self.user.read("html", "scrollWidth"), self.size[0])
                self.browser.run("() => scrollTo(0, 0)")
                self.shoot(scene)
                code = self.user.text("#mind-code")
                self.assertIn(" think(", code)
                self.assertIn(code, (ROOT / self.user.text("#mind-file")).read_text())
                self.user.click("#pause")
        self.user.click("#show-mind")
        self.assertGreater(self.user.read("#mind-code", "clientHeight"), 200)
        self.shoot("mind")

    def test_an_order_moves_an_agent(self) -> None:
        # In the arena it hovers a metre over the place.
        for scene, place, reach in [("drones", (1380, 620), 25), ("stealth", (850, 830), 25),
                                    ("arena", (600, 720), 50), ("crowds", (1000, 80), 25),
                                    ("gallery", (1150, 190), 12)]:
            with self.subTest(scene):
                self.begin(f"scene={scene}")
                self.user.drag(self.user.on_stage(place))
                self.frame_after(self.ticks_to_reach(place, reach))
                self.assertFalse(self.has_agent_at(place, reach), "it goes there with no order")

    def test_a_slider_changes_behaviour(self) -> None:
        self.begin("scene=drones")
        usual = self.frame_after(90)
        self.user.click(f".field:has({TOP_SPEED}) .track", across=0.06)
        self.assertLess(float(self.user.read(TOP_SPEED, "value")), 1.5)
        self.assertNotEqual(self.frame_after(90), usual)
        self.user.click("#reset")
        self.assertEqual(self.frame_after(90), usual)

    def test_rewind_restores_a_frame(self) -> None:
        self.begin("scene=stealth")
        first = self.user.frame()
        self.user.repeat("#step", 15)
        middle = self.user.frame()
        self.user.click("#step")
        self.user.drag(self.user.on_stage((850, 830)))
        self.user.click("#tool-draw")
        self.user.drag(self.user.on_stage((520, 300)), self.user.on_stage((690, 300)))
        self.user.repeat("#step", 9)
        self.assertTrue(self.user.find(DRAWN_WALL))
        self.user.repeat("#back", 10)
        self.assertEqual(self.user.frame(), middle)
        with self.user.holding(self.user.on("#rewind")):
            self.user.wait("it is back at the start", lambda: self.user.tick() == 0)
        self.assertEqual(self.user.frame(), first)
        self.assertNotEqual(first, middle)

    def test_a_link_restores_a_tuning(self) -> None:
        self.begin("scene=drones")
        self.user.click("#scene-stealth")
        self.user.click("#crowd-track", across=0.4)
        self.user.type(TOP_SPEED, "0.7")
        self.user.click("#autopilot")
        tuned = self.frame_after(90)
        self.user.click("#copy-link")
        self.user.wait("the link shows", lambda: bool(self.user.read("#copied", "open")))
        self.begin(self.user.text("#copied-text").removeprefix(f"{self.address}#"))
        self.assertEqual(self.user.read(TOP_SPEED, "value"), "0.7")
        self.assertEqual(self.frame_after(90), tuned)

    def test_a_broken_link_falls_back_and_is_never_markup(self) -> None:
        markup = "<img id=planted src=x onerror=alert()>"
        sent = urllib.parse.quote(markup)
        self.user.open(f"{self.address}#scene={sent}")
        self.assertIn(f"no scene “{markup}”", self.user.text("#notice"))
        self.shoot("broken-link")
        self.user.click("#pause")
        usual = self.user.read(TOP_SPEED, "value")
        for link, why in [(f"{sent}=1", f"no field “{markup}”"),
                          (f"drones.radius={sent}", f"is “{markup}”, but must be a number"),
                          ("drones.radius=-1", "radius is -1, but must be from"),
                          ("drones.probe.whiskers=2.5", "must be a whole number"),
                          ("crowd=1e9", "crowd is 1000000000"),
                          ("rules=3", "rules is 3"),
                          ("%E0%A4%A", "no field")]:
            with self.subTest(link):
                self.browser.run("link => location.hash = link",
                                 f"drones.motor.top_speed=1&{link}")
                self.user.wait(f"it says '{why}'", lambda: why in self.user.text("#notice"))
                self.assertEqual(self.user.read(TOP_SPEED, "value"), usual)
                self.assertIsNone(self.user.read("#planted", "id"))
        self.user.click("#pause")
        self.user.wait("it plays on", lambda: self.user.tick() > 5)

    def test_a_pointer_moves_the_player(self) -> None:
        self.begin("scene=crowds")
        [start] = self.user.find(PLAYER)
        way = ([self.user.on("#stick", across=0.9)] if self.is_phone else
               [self.user.on_stage((800, 450)), self.user.on_stage((1000, 450))])
        with self.user.holding(*way):
            self.user.repeat("#step", 60)
        self.assertGreater(self.user.find(PLAYER)[0][0], start[0] + 40)


class Phone(Desktop):
    size = (390, 844)
    is_phone = True

    def test_the_action_button_acts(self) -> None:
        self.begin("scene=stealth")
        self.user.click("#act")
        self.user.click("#step")
        self.assertIn("whistles1", self.user.text("#figures"))


class AnySize(Visit):
    def test_keys_play(self) -> None:
        self.user.open(self.address)
        self.user.press("4", "p", "x", "n")
        self.assertEqual(self.user.tick(), 1)
        [start] = self.user.find(PLAYER)
        with self.user.holding_key("a"):
            self.user.repeat("#step", 60)
        self.assertLess(self.user.find(PLAYER)[0][0], start[0] - 40)
        self.assertFalse(self.user.read("#autopilot", "checked"))

    def test_a_guard_plans_round_a_wall_until_it_is_removed(self) -> None:
        # The first way already bends round a block, so the planner has something to unlearn.
        def journey() -> int:
            self.user.click("#tool-order")
            self.user.drag(self.user.on_stage((600, 90)))
            self.user.drag(self.user.on_stage((850, 620)))
            ticks = self.ticks_to_reach((850, 620))
            self.assertIn("wall contacts0", self.user.text("#figures"))
            self.user.repeat("#back", ticks)
            return ticks

        self.begin("scene=stealth&crowd=1&guards.vision.cone.range=1")
        direct = journey()
        self.user.click("#tool-draw")
        self.user.drag(self.user.on_stage((300, 300)), self.user.on_stage((1000, 300)))
        self.shoot("wall")
        self.assertGreater(journey(), direct + 90)
        self.user.click("#tool-remove")
        self.user.drag(self.user.on_stage((600, 305)))
        self.assertFalse(self.user.find(DRAWN_WALL))
        self.assertEqual(journey(), direct)

    def test_each_layer_hides_something_of_its_own(self) -> None:
        self.user.open(f"{self.address}#scene=stealth")
        self.user.click("#pause")
        for layer in ("#whiskers", "#cones", "#paths", "#search"):
            with self.subTest(layer):
                self.user.click("#restart")
                for _ in range(30):
                    self.user.repeat("#step", 60)
                    whole = self.user.frame()
                    self.user.click(layer)
                    if self.user.frame() != whole:
                        break
                    self.user.click(layer)
                else:
                    self.fail("it changes nothing")
