"""One pass in Firefox, driven over WebDriver BiDi, which needs no driver program."""

import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from tests.support.browser import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="no Firefox on the PATH")


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        return json.loads(self._socket.recv(60))["result"]

    def wait_for(self, script):
        """The script's value, once it has one."""
        call = {"expression": script, "target": {"context": self.context}, "awaitPromise": False}
        for _ in range(300):
            if value := self.send("script.evaluate", **call).get("result", {}).get("value"):
                return value
            time.sleep(0.1)
        pytest.fail(f"Still false: {script}")

    def press(self, *selectors):
        """Presses on the first element, and lets go on the last."""
        boxes = (
            f"JSON.stringify(document.querySelector(`{s}`).getBoundingClientRect())"
            for s in selectors
        )
        first, *others = (
            {
                "type": "pointerMove",
                "x": int(b["x"] + b["width"] / 2),
                "y": int(b["y"] + b["height"] / 2),
            }
            for b in map(json.loads, map(self.wait_for, boxes))
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *others, up])

    def type(self, keys):
        self._act("key", [{"type": way, "value": k} for k in keys for way in ("keyDown", "keyUp")])

    def _act(self, kind, steps):
        source = {"type": kind, "id": kind, "actions": steps}
        self.send("input.performActions", context=self.context, actions=[source])


@pytest.fixture
def firefox(tmp_path):
    port = free_port()
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", str(port)]
    with subprocess.Popen(command, stderr=(log := (tmp_path / "log").open("w"))) as process, log:
        try:
            for _ in range(600):
                if "BiDi listening" in (tmp_path / "log").read_text():
                    break
                time.sleep(0.1)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_drag_label_refuse_and_undo(firefox, site):
    firefox.send("browsingContext.navigate", context=firefox.context, url=site, wait="complete")
    firefox.press('[data-cell="79"]', '[data-cell="81"]')
    firefox.wait_for("""Boolean(document.querySelector('[data-from="79"][data-to="81"]'))""")
    assert "41.95" in firefox.wait_for("document.body.innerText")
    firefox.press('[data-cell="16"]')
    firefox.type("Oops\ue007")
    assert firefox.wait_for("document.querySelector('.labels').textContent").strip() == "Oops"
    firefox.press('[data-cell="47"]', '[data-cell="49"]')
    assert "shares its start" in firefox.wait_for("document.querySelector('.notice').innerText")
    firefox.press("#undo")
    firefox.press("#undo")
    firefox.wait_for("document.body.innerText.includes('39.23')")
