"""Headless Firefox, driven by its Marionette protocol over a local socket."""
import base64
import json
import os
import pathlib
import shutil
import socket
import subprocess
import tempfile
import time
from typing import Any

from browser import PATIENCE, Point, Touch

# WebDriver's characters for the keys that print nothing.
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c",
        "ArrowDown": "\ue015"}

# Port 0 is any that is free. The rest keep Firefox from calling home.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "app.update.enabled": False,
               "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False}

WATCH_ERRORS = """() => {
  window.errors = [];
  addEventListener('error', event => errors.push(event.message));
  addEventListener('unhandledrejection', event => errors.push(String(event.reason)));
}"""


class Firefox:
    """A `Browser` with a mouse. It cannot be a phone."""

    def __init__(self) -> None:
        program = (os.environ.get("FIREFOX") or shutil.which("firefox-esr")
                   or shutil.which("firefox"))
        if not program:
            raise RuntimeError("put firefox on the PATH, or name it in FIREFOX")
        self._profile = pathlib.Path(tempfile.mkdtemp())
        (self._profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self._process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", self._profile],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self._socket = socket.create_connection(("127.0.0.1", self._await_port()), PATIENCE)
        self._stream = self._socket.makefile("rb")
        self._receive()  # its greeting
        self._call("WebDriver:NewSession", timeouts={"script": PATIENCE * 1000})

    def resize(self, size: tuple[int, int], is_phone: bool) -> None:
        assert not is_phone
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._call("WebDriver:SetWindowRect", width=size[0] + frame[0], height=size[1] + frame[1])

    def navigate(self, address: str) -> None:
        self._call("WebDriver:Navigate", url=address)
        self.run(WATCH_ERRORS)

    def run(self, function: str, *arguments: Any) -> Any:
        return self._call("WebDriver:ExecuteScript", script=f"return ({function})(...arguments)",
                          args=arguments)["value"]

    def point(self, touch: Touch, at: Point) -> None:
        actions = [{"type": "pointerMove", "x": round(at[0]), "y": round(at[1])}]
        if touch != "move":
            actions.append({"type": f"pointer{touch.title()}", "button": 0})
        self._call("WebDriver:PerformActions",
                   actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def key(self, name: str, is_down: bool) -> None:
        action = {"type": "keyDown" if is_down else "keyUp", "value": KEYS.get(name, name)}
        self._call("WebDriver:PerformActions",
                   actions=[{"type": "key", "id": "keys", "actions": [action]}])

    def screenshot(self) -> bytes:
        return base64.b64decode(self._call("WebDriver:TakeScreenshot", full=False)["value"])

    def complaints(self, site: str) -> list[Any]:
        return list(self.run("() => window.errors?.splice(0) ?? []"))

    def close(self) -> None:
        self._stream.close()
        self._socket.close()
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self._profile, ignore_errors=True)

    def _await_port(self) -> int:
        file = self._profile / "MarionetteActivePort"
        deadline = time.monotonic() + PATIENCE
        while not (file.exists() and file.read_text()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise RuntimeError("Firefox did not start")
            time.sleep(0.1)
        return int(file.read_text())

    def _call(self, command: str, **params: Any) -> Any:
        request = json.dumps([0, 1, command, params]).encode()
        self._socket.sendall(b"%d:%s" % (len(request), request))
        _, _, error, result = self._receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result

    def _receive(self) -> Any:
        length = b""
        while (digit := self._stream.read(1)) != b":":
            if not digit:
                raise RuntimeError("Firefox has quit")
            length += digit
        return json.loads(self._stream.read(int(length)))
