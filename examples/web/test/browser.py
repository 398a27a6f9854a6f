"""What the tests need of a browser."""
from typing import Any, Literal, Protocol

PATIENCE = 120  # s; a busy machine is no failure

Point = tuple[float, float]
Touch = Literal["down", "move", "up"]


class Browser(Protocol):
    def resize(self, size: tuple[int, int], is_phone: bool) -> None:
        """A phone's pointer is a finger."""

    def navigate(self, address: str) -> None: ...

    def run(self, function: str, *arguments: Any) -> Any:
        """Calls a JavaScript function in the page, and awaits its result."""

    def point(self, touch: Touch, at: Point) -> None: ...

    def key(self, name: str, is_down: bool) -> None:
        """`name` is a character, or one of Enter, Escape, Tab, Backspace and ArrowDown."""

    def screenshot(self) -> bytes: ...

    def complaints(self, site: str) -> list[Any]:
        """What has gone wrong since the last call."""

    def close(self) -> None: ...
