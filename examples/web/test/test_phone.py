"""Scrolls and tunes with a finger."""
from typing import Any

from visit import TOP_SPEED, Visit

SLIDER = f".field:has({TOP_SPEED}) .track"


class Upright(Visit):
    size = (390, 844)
    is_phone = True

    def box(self, selector: str) -> Any:
        return self.browser.run(
            "selector => document.querySelector(selector).getBoundingClientRect().toJSON()",
            selector)

    def scrolled(self) -> float:
        return float(self.browser.run("() => scrollY"))

    def test_a_swipe_from_a_slider_only_scrolls(self) -> None:
        self.begin("scene=stealth")
        self.user.repeat("#step", 5)
        for slider in (SLIDER, "#crowd-track"):
            start = self.user.on(slider, across=0.8)
            before = self.scrolled()
            self.user.swipe(start, (start[0] + 6, start[1] - 100))
            self.assertGreater(self.scrolled(), before + 50)
        self.assertEqual(self.user.read(TOP_SPEED, "value"), "1.8")
        self.assertEqual(self.user.text("#crowd-size"), "3")
        self.assertEqual(self.user.tick(), 5)

    def test_the_scene_stays_in_view_while_a_slider_is_dragged(self) -> None:
        self.begin("scene=stealth")
        self.user.swipe(self.user.on(SLIDER, across=0.2), self.user.on(SLIDER, across=0.9))
        self.assertGreater(float(self.user.read(TOP_SPEED, "value")), 6)
        self.assertGreater(self.scrolled(), 100)
        stage = self.box("#stage")
        self.assertGreaterEqual(stage["top"], 0)
        self.assertLessEqual(stage["bottom"], self.size[1])
        self.shoot("tuning")

    def test_a_swipe_on_the_scene_only_scrolls(self) -> None:
        self.user.open(f"{self.address}#scene=stealth")
        self.user.swipe(self.user.on_stage((850, 850)), self.user.on_stage((850, 50)))
        self.assertGreater(self.scrolled(), 50)
        self.assertTrue(self.user.read("#autopilot", "checked"))
        self.assertEqual(self.user.text("#notice"), "")

    def test_no_control_covers_the_scene(self) -> None:
        self.begin("scene=stealth")
        stage = self.box("#stage")
        for control in ("#stick", "#sneak", "#act"):
            self.assertGreaterEqual(self.box(control)["top"], stage["bottom"])
            self.assertLessEqual(self.box(control)["bottom"], self.size[1])
        self.assertEqual(self.user.read("html", "scrollWidth"), self.size[0])
        self.shoot("stealth")


class SmallAndUpright(Upright):
    size = (360, 640)


class Sideways(Upright):
    size = (844, 390)


class SmallAndSideways(Upright):
    size = (640, 320)
