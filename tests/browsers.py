"""Chromium and Firefox behind one small interface, which uses a page as a person does.

Playwright drives Chromium. It cannot drive an ordinary Firefox, which is spoken to in WebDriver BiDi.
"""

import itertools
import json
import re
import shutil
import subprocess
import tempfile
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 60  # seconds
_IN_SIGHT = """(node) => {
  const box = node.getBoundingClientRect();
  let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
  for (let outer = node.parentElement; outer !== document.body; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY === "visible") continue;
    const clip = outer.getBoundingClientRect();
    [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
    [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
  }
  const across = box.left > left - 1 && box.right < right + 1;
  return box.width > 0 && across && box.top > top - 1 && box.bottom < bottom + 1;
}"""


class Missing(Exception):
    """The browser, or what drives it, is not installed."""


class Tab:
    """`problems` gathers errors, whatever is logged, and requests for other files.

    Elements are named by a CSS selector and, if need be, a part of their text.
    """

    def __init__(self):
        self.problems = []

    def each(self, selector, function, text=""):
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{nodes}.filter((n) => n.textContent.includes({json.dumps(text)})).map({function})")

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "(n) => n.innerText ?? n.textContent")]

    def text(self, selector):
        return self.texts(selector)[0]

    def box(self, selector, text=""):
        self.settle()
        return self.each(selector, "(n) => n.getBoundingClientRect().toJSON()", text)[0]

    def middle(self, selector, text=""):
        box = self.box(selector, text)
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def in_sight(self, selector, text=""):
        """Whether the whole of the element can be seen without scrolling."""
        self.settle()
        return self.each(selector, _IN_SIGHT, text)[0]

    def click(self, selector, text="", finger=False):
        self.each(selector, "(n, i) => i || n.closest('svg') || n.scrollIntoView({block: 'nearest'})", text)
        stroke = [self.middle(selector, text)]
        self.touch(stroke) if finger else self.drag(stroke)
        self.settle()

    def settle(self):
        """Wait until nothing slides or glides."""
        self.run("""new Promise((done) => {
          let [seen, still] = ["", 0];
          (function frame() {
            const now = [...document.querySelectorAll("[style]")].map((n) => n.style.cssText).join();
            [seen, still] = [now, now === seen && !document.getAnimations().length ? still + 1 : 0];
            still > 2 ? done(0) : requestAnimationFrame(frame);
          })();
        })""")

    def cpu(self):
        """Seconds that the page's own thread has worked, or 0 if the browser does not tell."""
        return 0

    def until(self, expression, patience=PATIENCE / 4):
        deadline = time.monotonic() + patience
        while not self.run(expression):
            assert time.monotonic() < deadline, f"it never came true: {expression}"
            time.sleep(0.05)


class _Chromium(Tab):
    def __init__(self, browser):
        super().__init__()
        self._page = page = browser.new_page(offline=True, has_touch=True)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", lambda message: self.problems.append(message))
        page.on("request", lambda request: request.is_navigation_request() or self.problems.append(request))
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu(self):
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    def open(self, address, width, height):
        self._page.goto("about:blank")
        self._page.set_viewport_size({"width": width, "height": height})
        self._page.goto(address, timeout=1000 * PATIENCE)

    def run(self, expression):
        return self._page.evaluate(expression)

    def press(self, *keys):
        """Keys held down together."""
        self._page.keyboard.press("+".join(keys))

    def drag(self, points):
        self._page.mouse.move(*points[0])
        self._page.mouse.down()
        for point in points[1:]:
            self._page.mouse.move(*point)
        self._page.mouse.up()

    def touch(self, *strokes):
        for index, points in enumerate([*zip(*strokes, strict=True), ()]):
            kind = "touchEnd" if not points else "touchMove" if index else "touchStart"
            fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
            self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def wheel(self, point, pixels):
        self._page.mouse.move(*point)
        self._page.mouse.wheel(0, pixels)

    def screenshot(self):
        return self._page.screenshot()


_KEYS = {
    "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009", "Escape": "\ue00c", "PageUp": "\ue00e",
    "PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowUp": "\ue013",
    "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}  # fmt: skip


class _Firefox(Tab):
    def __init__(self, socket):
        super().__init__()
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self._send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            event = message["params"]
            if not event.get("navigation") and not event.get("request", {}).get("url", "").startswith(
                "data:"
            ):
                self.problems.append(event)
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address, width, height):
        self._send("browsingContext.navigate", context=self._context, url="about:blank", wait="complete")
        size = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._context, viewport=size)
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def run(self, expression):
        expression = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        target = {"context": self._context}
        result = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert result["type"] == "success", result["exceptionDetails"]["text"]
        return json.loads(result["result"]["value"])

    def _act(self, *sources):
        self._send("input.performActions", context=self._context, actions=sources)

    def press(self, *keys):
        order = [("keyDown", key) for key in keys] + [("keyUp", key) for key in reversed(keys)]
        actions = [{"type": kind, "value": _KEYS.get(key, key)} for kind, key in order]
        self._act({"type": "key", "id": "keys", "actions": actions})

    def _stroke(self, id, kind, points):
        first, *rest = ({"type": "pointerMove", "x": x, "y": y} for x, y in points)
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        return {"type": "pointer", "id": id, "parameters": {"pointerType": kind}, "actions": actions}

    def drag(self, points):
        self._act(self._stroke("mouse", "mouse", points))

    def touch(self, *strokes):
        self._act(*(self._stroke(f"finger {n}", "touch", points) for n, points in enumerate(strokes)))

    def wheel(self, point, pixels):
        scroll = {"type": "scroll", "x": point[0], "y": point[1], "deltaX": 0, "deltaY": pixels}
        self._act({"type": "wheel", "id": "wheel", "actions": [scroll]})

    def screenshot(self):
        return b64decode(self._send("browsingContext.captureScreenshot", context=self._context)["data"])


def _program(title, *names):
    for path in filter(None, map(shutil.which, names)):
        return path
    raise Missing(f"needs {title} on the PATH")


@contextmanager
def chromium():
    program = _program("Chromium", "chromium", "chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise Missing("needs the playwright package") from None
    with sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield _Chromium(browser)


@contextmanager
def firefox():
    program = _program("Firefox", "firefox-esr", "firefox")
    try:
        from websockets.sync.client import connect
    except ImportError:
        raise Missing("needs the websockets package") from None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        log = Path(profile, "stderr.txt")
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with log.open("wb") as output:
            process = subprocess.Popen([*command, "about:blank"], stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(rb"listening on (ws://\S+)\n", log.read_bytes())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
                time.sleep(0.1)
            with connect(f"{found[1].decode()}/session", proxy=None, max_size=None) as socket:
                yield _Firefox(socket)
        finally:
            process.terminate()
            process.wait(PATIENCE)


BROWSERS = {"chromium": chromium, "firefox": firefox}
