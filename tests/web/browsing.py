"""A person's screen. It makes a move only with the mouse or a finger, on things that can be seen and reached."""

import os
from pathlib import Path

import pytest

from support import ROOT, shipped

DESKTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_NEXT_TOUCH = Path(__file__).with_name("next_touch.js").read_text("utf-8")
_WAIT = """(revision) => new Promise((resolve, reject) => {
  const look = () => bar.dataset.revision === revision && resolve();
  new MutationObserver(look).observe(bar, { attributeFilter: ["data-revision"] });
  setTimeout(() => reject(`Revision ${revision} never came. ${bar.innerText} ${notices.innerText}`), 30_000);
  look();
})"""
_MOST_TOUCHES = 40
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_RUN_AXE = """async () => {
  const { violations } = await axe.run({ iframes: false, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def lacking(reason):
    """CI installs all that these tests need, so there they are never skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class Screen:
    def __init__(self, browser, device, motion="reduce", scale=0.25):
        # A test does not look at the pixels, and few are quicker to paint.
        context = browser.new_context(**device, reduced_motion=motion, device_scale_factor=scale)
        self.page, self.errors = context.new_page(), []
        self.table = None
        self.touch = self.page.touchscreen.tap if device.get("has_touch") else self.page.mouse.click
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._hear)

    def _hear(self, message):
        if message.type == "error" and not message.text.startswith(("Failed to load", "WebSocket connection")):
            self.errors.append(message.text)

    def visit(self, url):
        self.page.goto(url)
        self.page.wait_for_selector("#bar[data-revision], .deck-picker", state="attached")
        return self.page

    def wait_for(self, revision):
        self.page.evaluate(_WAIT, str(revision))

    def show(self, server, match, seat):
        """Shows that game as the seat sees it, at a table that the screen keeps for this."""
        if not self.table:
            self.table = server.open(shipped("tic-tac-toe"))
            self.table.room._tell_who_is_present = lambda: None  # it would have the table drawn again, at any moment
        if self.page.url != self.table.urls[1]:
            self.visit(self.table.urls[1])
        self.page.evaluate("delete bar.dataset.revision; document.querySelector('dialog')?.close()")
        self.table.show(match, seat)
        self.wait_for(match.revision)

    def drag(self, source, target):
        ends = [self.page.locator(selector).last.bounding_box() for selector in (source, target)]
        for box, then in zip(ends, (self.page.mouse.down, self.page.mouse.up), strict=True):
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
            then()

    def drag_by_finger(self, source, target):
        """Playwright can only tap."""
        device = self.page.context.new_cdp_session(self.page)
        start, end = (self.page.locator(selector).last.bounding_box() for selector in (source, target))
        for step in range(5):
            x, y = (start[axis] + (end[axis] - start[axis]) * step / 4 + 15 for axis in "xy")
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            device.send("Input.dispatchTouchEvent", touch)
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def check_accessibility(self):
        """It does nothing without axe-core. `test_axe_core_finds_a_planted_fault` then says so."""
        if AXE.is_file():
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")
            assert not (found := self.page.evaluate(_RUN_AXE)), "\n".join(found)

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
