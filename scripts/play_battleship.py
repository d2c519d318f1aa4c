"""Plays the Battleship example in the real window by real clicks, and then replays its recording.

scripts/test-grid-game.sh runs this on a virtual screen, with a scratch folder as its argument.
"""

import json
import os
import select
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

COMMAND = "dist/zappy_gui"
EXAMPLE = "examples/battleship/battleship.py"
PATIENCE_SECONDS = 60
SIDE = 8
TILE_PIXELS = 64

# A pixel of the window that lies on the player's own sea, where a click does nothing.
OWN_SEA = (300, 400)

Json = dict[str, Any]


class Connection:
    """One end of a connection that carries JSON Lines."""

    def __init__(self, stream: socket.socket) -> None:
        stream.settimeout(PATIENCE_SECONDS)
        self.stream = stream
        self.lines = stream.makefile()

    def send(self, line: Json) -> None:
        self.stream.sendall(json.dumps(line).encode() + b"\n")

    def receive(self) -> Json:
        line: Json = json.loads(self.lines.readline())
        return line


class Relay:
    """Stands between the example and the viewer, and keeps all that the example has sent."""

    def __init__(self, example: Connection, viewer: Connection) -> None:
        self.example = example
        self.viewer = viewer
        self.sent: list[Json] = []

    def pass_on(self) -> Json:
        """Passes the example's next line on to the viewer."""
        line = self.example.receive()
        self.sent.append(line)
        self.viewer.send(line)
        return line

    def click(self, x: float, y: float, button: int = 1) -> Json:
        """Clicks a pixel, and passes what the viewer says of that on to the example."""
        xdotool("mousemove", round(x), round(y), "click", button)
        click = self.viewer.receive()
        self.example.send(click)
        return click


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def connect(port: int) -> Connection:
    """Connects to the viewer once its window listens."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            viewer = Connection(socket.create_connection(("127.0.0.1", port)))
            # The command tries the port before the window opens it, and only the window answers.
            viewer.send({"unknown": 1})
            assert "unknown key" in viewer.receive()["error"]
        except (ConnectionError, json.JSONDecodeError):
            time.sleep(0.1)
        else:
            return viewer
    raise AssertionError("the viewer never listened")


def check_keys(port: int) -> None:
    """Joins the game as a second program that asks for keys. It returns once the game is on show."""
    typist = connect(port)
    typist.send({"input": ["key"]})
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not select.select([typist.stream], [], [], 0.2)[0]:
        assert time.monotonic() < deadline, "no key ever came"
        xdotool("mousemove", *OWN_SEA, "key", "z")

    # Space would pause the viewer, if it did not go to the game. F2 takes `x` away from the game.
    xdotool("key", "space", "F2", "sleep", 1, "key", "x", "F2", "sleep", 1, "key", "shift+a")
    presses: list[tuple[str, list[str]]] = []
    while ("a", ["shift"]) not in presses:
        event = typist.receive()
        if event["action"] == "press" and event["key"] not in ("z", "shift"):
            presses.append((event["key"], event["modifiers"]))
    assert presses == [("space", []), ("a", ["shift"])], presses
    typist.send({"input": False})


def play(relay: Relay) -> list[str]:
    """Fires at one tile after another until the game ends, and returns the ids of those shots."""
    probe = relay.click(*OWN_SEA, button=3)
    assert (probe["button"], probe["tile"][0] < SIDE) == ("right", True), probe
    left = OWN_SEA[0] - probe["position"][0] * TILE_PIXELS
    top = OWN_SEA[1] - probe["position"][1] * TILE_PIXELS

    shots = []
    for row in range(SIDE):
        for column in range(SIDE + 1, 2 * SIDE + 1):
            # These clicks hit their tiles only if the window honours the example's `tileSize`.
            click = relay.click(left + (column + 0.5) * TILE_PIXELS, top + (row + 0.5) * TILE_PIXELS)
            assert (click["tile"], click["id"]) == ([column, row], "Click to fire"), click
            shots.append(f"shot {(column, row)}")
            if relay.pass_on().get("end"):
                return shots
    raise AssertionError("the game never ended")


def renderables_of(file: Path) -> list[Json]:
    renderables: list[Json] = json.loads(subprocess.check_output([COMMAND, "state", file]))["renderables"]
    return renderables


def check_replay(scratch: Path, sent: list[Json], shots: list[str]) -> None:
    """Compares the recording with a file of what the example sent, as state and as a picture."""
    [recording] = Path(os.environ["XDG_DATA_HOME"], "zappy_gui", "recordings").iterdir()
    file = scratch / "sent.json"
    file.write_text(json.dumps(sent[0] | {"steps": [{"changes": line["changes"]} for line in sent[1:]]}))

    replayed = renderables_of(recording)
    assert replayed == renderables_of(file)
    assert set(shots) <= {renderable["id"] for renderable in replayed}

    picture = scratch / "replay.png"
    render = subprocess.run([COMMAND, "render", recording, "-o", picture], capture_output=True, text=True, check=True)
    assert "image" not in render.stderr, render.stderr


def main(scratch: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    window = subprocess.Popen([COMMAND, "--overlay-port", str(port)])
    try:
        viewer = connect(port)
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(PATIENCE_SECONDS)
            example = subprocess.Popen([sys.executable, EXAMPLE, str(server.getsockname()[1]), "seed"])
            relay = Relay(Connection(server.accept()[0]), viewer)
        relay.pass_on()
        relay.pass_on()
        check_keys(port)
        shots = play(relay)
        assert example.wait(PATIENCE_SECONDS) == 0

        # The reply to a bad line shows that the viewer has taken every line before it.
        viewer.send({"unknown": 1})
        assert "error" in viewer.receive()
        xdotool("key", "ctrl+q")
        assert viewer.receive() == {"event": "exit"}
        assert window.wait(PATIENCE_SECONDS) == 0
    finally:
        window.kill()
    check_replay(scratch, relay.sent, shots)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
