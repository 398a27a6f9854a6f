"""Uses the playground as a person does: by its controls, and by looking at it."""
import contextlib
import hashlib
import pathlib
import time
from typing import Any, Callable, Iterator

from browser import PATIENCE, Browser, Point

Colour = tuple[int, int, int]

# A point of the scene's picture, which is 1600 by 900, in the window.
IN_WINDOW = """(x, y) => {
  const stage = document.getElementById('stage');
  stage.scrollIntoView({block: 'nearest'});
  const box = stage.getBoundingClientRect();
  const scale = Math.min(box.width / 1600, box.height / 900);
  return [box.x + box.width / 2 + (x - 800) * scale, box.y + box.height / 2 + (y - 450) * scale];
}"""

IN_CONTROL = """(selector, across) => {
  const control = document.querySelector(selector);
  control.scrollIntoView({block: 'center'});
  const box = control.getBoundingClientRect();
  const at = [box.x + box.width * across, box.y + box.height / 2];
  if (!control.contains(document.elementFromPoint(...at))) throw Error(`${selector} is hidden`);
  return at;
}"""

# The middle of each patch of a colour, in the picture. Pixels within 30 units make one patch.
PATCHES = """colours => {
  const stage = document.getElementById('stage');
  const {width, height} = stage;
  const copy = new OffscreenCanvas(width, height).getContext('2d');
  copy.drawImage(stage, 0, 0);
  const {data} = copy.getImageData(0, 0, width, height);
  const scale = Math.min(width / 1600, height / 900);
  const wanted = new Set(colours.map(([r, g, b]) => r << 16 | g << 8 | b));
  const patches = [];
  for (let i = 0; i < data.length; i += 4) {
    if (!wanted.has(data[i] << 16 | data[i + 1] << 8 | data[i + 2])) continue;
    const x = 800 + (i / 4 % width - width / 2) / scale;
    const y = 450 + (Math.floor(i / 4 / width) - height / 2) / scale;
    let patch = patches.find(one => Math.hypot(one.x / one.n - x, one.y / one.n - y) < 30);
    if (!patch) patches.push(patch = {x: 0, y: 0, n: 0});
    Object.assign(patch, {x: patch.x + x, y: patch.y + y, n: patch.n + 1});
  }
  return patches.map(({x, y, n}) => [x / n, y / n]);
}"""


class Visitor:
    def __init__(self, browser: Browser, size: tuple[int, int], is_phone: bool) -> None:
        self.browser = browser
        browser.resize(size, is_phone)

    def open(self, address: str) -> None:
        """Loads the page afresh."""
        self.browser.navigate("about:blank")
        self.browser.navigate(address)
        self.wait("the page starts", lambda: bool(self.text("#tick")))

    def wait(self, what: str, holds: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE / 4
        while not holds():
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain until {what}")
            time.sleep(0.03)

    def settle(self) -> None:
        self.browser.run("async () => { for (const _ of 'ab') "
                         "await new Promise(requestAnimationFrame); }")

    def read(self, selector: str, name: str) -> Any:
        return self.browser.run("(selector, name) => document.querySelector(selector)?.[name]",
                                selector, name)

    def text(self, selector: str) -> str:
        return str(self.read(selector, "textContent") or "")

    def tick(self) -> int:
        return int(self.text("#tick"))

    def frame(self) -> str:
        """A digest of the stage's pixels."""
        self.settle()
        pixels = self.browser.run("() => document.getElementById('stage').toDataURL()")
        return hashlib.sha256(pixels.encode()).hexdigest()

    def find(self, *colours: Colour) -> list[Point]:
        self.settle()
        return [(x, y) for x, y in self.browser.run(PATCHES, colours)]

    def on_stage(self, point: Point) -> Point:
        x, y = self.browser.run(IN_WINDOW, *point)
        return x, y

    def on(self, selector: str, across: float = 0.5) -> Point:
        x, y = self.browser.run(IN_CONTROL, selector, across)
        return x, y

    @contextlib.contextmanager
    def holding(self, start: Point, *way: Point) -> Iterator[None]:
        """Presses the mouse or a finger, drags it, and lets go afterwards."""
        self.browser.point("down", start)
        for point in way:
            self.browser.point("move", point)
        try:
            yield
        finally:
            self.browser.point("up", (start, *way)[-1])
            self.settle()

    def drag(self, start: Point, *way: Point) -> None:
        with self.holding(start, *way):
            pass

    def swipe(self, start: Point, end: Point) -> None:
        """A drag in small steps. It rests at the end, so that the page is not flung."""
        with self.holding(start, *[(start[0] + (end[0] - start[0]) * step / 20,
                                    start[1] + (end[1] - start[1]) * step / 20)
                                   for step in range(1, 21)]):
            time.sleep(0.2)

    def click(self, selector: str, across: float = 0.5) -> None:
        self.drag(self.on(selector, across))

    @contextlib.contextmanager
    def holding_key(self, key: str) -> Iterator[None]:
        self.browser.key(key, is_down=True)
        try:
            yield
        finally:
            self.browser.key(key, is_down=False)
            self.settle()

    def press(self, *keys: str) -> None:
        for key in keys:
            with self.holding_key(key):
                pass

    def tab_to(self, selector: str) -> None:
        for _ in range(40):
            self.press("Tab")
            if self.read(f"{selector}:focus", "id"):
                return
        raise AssertionError(f"the Tab key does not get to {selector}")

    def type(self, selector: str, text: str) -> None:
        """In place of what the box holds, and with Enter at the end."""
        self.click(selector)
        self.browser.run("() => document.activeElement.select()")
        self.press("Backspace", *text, "Enter")

    def repeat(self, button: str, times: int) -> None:
        """Far faster than real clicks."""
        self.browser.run("(button, times) => { while (times--) "
                         "document.querySelector(button).click(); }", button, times)
        self.settle()

    def screenshot(self, file: pathlib.Path) -> None:
        self.settle()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(self.browser.screenshot())
