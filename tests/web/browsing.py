"""A person's screen. It makes a move only with the mouse or a finger, on things that can be seen and reached."""

from pathlib import Path

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_NEXT_TOUCH = Path(__file__).with_name("next_touch.js").read_text("utf-8")
_MOST_TOUCHES = 40


class Screen:
    def __init__(self, browser, device, motion="reduce"):
        self.page, self.errors = browser.new_context(**device, reduced_motion=motion).new_page(), []
        self.touch = self.page.touchscreen.tap if device.get("has_touch") else self.page.mouse.click
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._hear)

    def _hear(self, message):
        if message.type == "error" and not message.text.startswith(("Failed to load", "WebSocket connection")):
            self.errors.append(message.text)

    def visit(self, url):
        if self.page.url != url:
            self.page.goto(url)
        self.page.wait_for_selector("#bar[data-revision], .deck-picker", state="attached")
        return self.page

    def wait_for(self, revision):
        self.page.wait_for_selector(f'#bar[data-revision="{revision}"]', state="attached")

    def show(self, table, seat, match):
        """Has the table hold that game, and waits until this screen shows it to the seat."""
        self.page.evaluate("delete document.getElementById('bar')?.dataset.revision")
        table.show(match)
        self.visit(table.urls[seat])

    def make(self, move):
        """`move` is one of a decision's, as the page was sent it."""
        left = [value["key"] for choice in move["choices"] for value in choice["values"]]
        wanted = {"text": move["text"], "action": move["action"], "keys": left, "revision": None}
        for _ in range(_MOST_TOUCHES):
            step = self.page.evaluate(_NEXT_TOUCH, wanted)
            if step is None:
                return
            assert "problem" not in step, f"{move['text']}: {step['problem']}"
            wanted |= {"keys": step["keys"], "revision": step["revision"]}
            self.touch(step["x"], step["y"])
        raise AssertionError(f"{move['text']} is still not made.")
