"""What the tests of the page share."""
import math
import os
import pathlib
import unittest

from browser import Browser, Point
from chromium import Chromium
from visitor import Visitor

ROOT = pathlib.Path(__file__).resolve().parents[3]
SCENES = ["drones", "stealth", "arena", "crowds", "gallery", "horde"]
PLAYER = (0x6E, 0xE7, 0xA0)
CALM = (0x53, 0xCC, 0xF5)
CURIOUS = (0xFF, 0xC8, 0x57)
AGENTS = [CALM, CURIOUS, (0xFF, 0x5D, 0x6C), (0xC4, 0x9B, 0xFF)]
DRAWN_WALL = (0xF2, 0xD9, 0xB8)
TOP_SPEED = '[id="field-motor.top_speed"]'


class Visit(unittest.TestCase):
    """Any test fails if the browser has a complaint."""

    size = (1360, 800)
    is_phone = False
    address: str
    browser: Browser

    def setUp(self) -> None:
        if self.is_phone:
            self.chromium()
        self.user = Visitor(self.browser, self.size, self.is_phone)

    def tearDown(self) -> None:
        self.user.settle()
        self.assertEqual(self.browser.complaints(self.address), [])

    def chromium(self) -> Chromium:
        """Skips the test in any other browser."""
        if not isinstance(self.browser, Chromium):
            self.skipTest("it needs Chromium")
        return self.browser

    def begin(self, link: str) -> None:
        """At tick 0, paused, with the player standing still and the Order tool in hand."""
        self.user.open(f"{self.address}#{link}")
        for control in ("#pause", "#autopilot", "#restart", "#tool-order"):
            self.user.repeat(control, 1)

    def frame_after(self, ticks: int) -> str:
        self.user.click("#restart")
        self.user.repeat("#step", ticks)
        return self.user.frame()

    def figure(self, name: str) -> int:
        return int(self.browser.run(
            "name => [...document.querySelectorAll('#figures li')]"
            ".find(item => item.firstChild.data === name).lastChild.textContent", name))

    def has_agent_at(self, place: Point, reach: float = 25) -> bool:
        return any(math.dist(place, agent) < reach for agent in self.user.find(*AGENTS))

    def ticks_to_reach(self, place: Point, reach: float = 25) -> int:
        for ticks in range(90, 1800, 90):
            self.user.repeat("#step", 90)
            if self.has_agent_at(place, reach):
                return ticks
        self.fail(f"no agent came to {place}")

    def step_until(self, selector: str, words: str) -> None:
        """For a minute of the game at most."""
        for _ in range(60):
            if words in self.user.text(selector):
                return
            self.user.repeat("#step", 60)
        self.fail(f"{selector} never said '{words}'")

    def shoot(self, name: str) -> None:
        if folder := os.environ.get("THIGMO_SCREENSHOTS"):
            parts = [type(self.browser).__name__, type(self).__name__, name]
            self.user.screenshot(pathlib.Path(folder, f"{'-'.join(parts).lower()}.png"))
