"""One pass in Firefox, driven over WebDriver BiDi, which needs no driver program."""

import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from solver import Board, Design, Rules, draw
from tests.support.browser import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FIREFOX, reason="no Firefox on the PATH")]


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


@pytest.mark.parametrize("size", [(360, 640), (1920, 1080)])
def test_a_whole_game_against_the_computer(firefox, tmp_path, size):
    card = {"question": "Which is a fruit?", "answer": "Pear", "choices": ["Rice", "Pear"]}
    design = Design(Board(8, {2: 6}, questions=[2]), Rules(die=[2], answer_chance=0), cards=[card])
    draw(design).save(path := tmp_path / "game.html")
    viewport = {"width": size[0], "height": size[1]}
    firefox.send("browsingContext.setViewport", context=firefox.context, viewport=viewport)
    address = f"{path.as_uri()}#players=2&computer=2"
    firefox.send("browsingContext.navigate", context=firefox.context, url=address, wait="complete")
    firefox.press("[data-roll]")
    firefox.press("#card[open] #choices :last-child")
    firefox.press("#go-on")
    firefox.wait_for("""document.querySelector('[data-seat="2"]').dataset.at == 2""")
    firefox.press('[data-roll][aria-disabled="false"]')
    ending = firefox.wait_for("document.querySelector('#cheer[open]').innerText")
    assert all(words in ending for words in ("Player 1 wins!", "1 of 1 right", "0 of 1 right"))
