"""Headless Chromium, driven by its DevTools protocol over a pipe."""
import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from typing import Any

from browser import PATIENCE, Point, Touch

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--remote-debugging-pipe"]
KEY_NUMBERS = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "ArrowDown": 40}


class Chromium:
    """A `Browser` with one tab."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("put chromium on the PATH, or name it in CHROMIUM")
        self._profile = tempfile.mkdtemp()
        its_input, self._output = os.pipe()
        self._input, its_output = os.pipe()

        def give_pipes() -> None:
            # Chromium wants them as 3 and 4, which either may be already.
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
            os.dup2(ends[0], 3)
            os.dup2(ends[1], 4)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self._profile}", "about:blank"],
            preexec_fn=give_pipes, close_fds=False, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self._events: list[Any] = []  # all that it reports unasked
        self._is_phone = False
        self._unread = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Runtime", "Log", "Network", "Page"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def call(self, method: str, **params: Any) -> Any:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        os.write(self._output, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            self._events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def run(self, function: str, *arguments: Any) -> Any:
        answer = self.call("Runtime.evaluate", awaitPromise=True, returnByValue=True,
                           expression=f"({function})(...{json.dumps(arguments)})")
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{function}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def resize(self, size: tuple[int, int], is_phone: bool) -> None:
        self._is_phone = is_phone
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=2 if is_phone else 1, mobile=is_phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)

    def navigate(self, address: str) -> None:
        self.call("Page.navigate", url=address)

    def point(self, touch: Touch, at: Point) -> None:
        place = {"x": at[0], "y": at[1]}
        if self._is_phone:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[touch]
            self.call("Input.dispatchTouchEvent", type=kind,
                      touchPoints=[] if touch == "up" else [place])
        else:
            kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[touch]
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def key(self, name: str, is_down: bool) -> None:
        if name in KEY_NUMBERS:
            code, number, text = name, KEY_NUMBERS[name], "\r" if name == "Enter" else ""
        elif name.isalnum():
            code = ("Digit" if name.isdigit() else "Key") + name.upper()
            number, text = ord(name.upper()), name
        else:
            code, number, text = ("Space", 32, name) if name == " " else ("", 0, name)
        self.call("Input.dispatchKeyEvent", type="keyDown" if is_down else "keyUp", key=name,
                  code=code, windowsVirtualKeyCode=number, text=text if is_down else "")

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def complaints(self, site: str) -> list[Any]:
        """Errors, anything in the console, and requests to another place than the site."""
        def is_complaint(method: str, params: Any) -> bool:
            if method == "Log.entryAdded":
                return bool(params["entry"]["level"] == "error")
            if method == "Network.requestWillBeSent":
                return not params["request"]["url"].startswith(site)
            return method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled",
                              "Page.javascriptDialogOpening")

        events, self._events = self._events, []
        return [event for event in events if is_complaint(event.get("method"), event.get("params"))]

    def close(self) -> None:
        os.close(self._output)  # Chromium quits when its pipe closes.
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
        os.close(self._input)
        shutil.rmtree(self._profile, ignore_errors=True)

    def _receive(self) -> Any:
        while b"\0" not in self._unread:
            if not select.select([self._input], [], [], PATIENCE)[0]:
                raise TimeoutError("Chromium does not answer")
            if not (more := os.read(self._input, 1 << 20)):
                raise RuntimeError("Chromium has quit")
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)
