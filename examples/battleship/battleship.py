#!/usr/bin/env python3
"""Battleship against the computer, with zappy_gui as its screen.

Start `zappy_gui --overlay-port 4243`, and then `battleship.py [PORT [SEED]]`.
"""

import base64
import json
import random
import socket
import sys
from pathlib import Path

Tile = tuple[int, int]
Json = dict[str, object]

SIDE = 8
SHIPS = {"Carrier": 4, "Cruiser": 3, "Destroyer": 2}
RING = [{"shape": "circle", "radius": 0.26}, {"shape": "circle", "radius": 0.17, "color": "#2c6a96"}]
TEMPLATES = {
    "miss": {"display_name": "Miss", "color": "#cfe6f5", "layer": 2, "shapes": RING},
    "hit": {"display_name": "Hit", "color": "#ff5a3c", "layer": 2, "shapes": {"Circle": {"r": 0.3}}},
    "flash": {"display_once": True, "color": "#ffc95e88", "layer": 1, "shapes": {"Rectangle": {"s1": 1, "s2": 1}}},
}


class Sea:
    """One player's sea. Its tiles are those of the whole board, on which it starts at the column `left`."""

    def __init__(self, name: str, left: int) -> None:
        self.name = name
        self.left = left
        self.unshot = [(left + x, y) for x in range(SIDE) for y in range(SIDE)]
        self.ships: dict[str, list[Tile]] = {}
        # Each ship has a row to itself, so no two overlap.
        for (ship, length), row in zip(SHIPS.items(), random.sample(range(SIDE), len(SHIPS))):
            stern = left + random.randint(0, SIDE - length)
            self.ships[ship] = [(stern + x, row) for x in range(length)]

    def draw(self) -> list[Json]:
        """Returns the changes that draw the water and its title."""
        water: Json = {"id": self.name, "assetPath": "sea.svg", "type": "MAP", "size": [SIDE, SIDE]}
        title: Json = {"id": f"{self.name} title", "assetPath": "label", "type": "DECORATION", "size": [SIDE, 1]}
        return [water | {"position": [self.left, 0]}, title | {"position": [self.left, -1], "text": self.name}]

    def draw_ship(self, ship: str) -> Json:
        """Returns the change that shows a ship. Pointing at it tells how much of it is left."""
        tiles = self.ships[ship]
        look: Json = {"id": f"{self.name}: {ship}", "assetPath": "ship.svg", "size": [len(tiles), 1]}
        return look | {"position": tiles[0], "state": {"afloat": self.afloat(ship)}}

    def afloat(self, ship: str) -> int:
        """Counts the tiles of a ship that have not been hit."""
        return sum(tile in self.unshot for tile in self.ships[ship])

    def is_lost(self) -> bool:
        """Tells whether every ship has sunk."""
        return not any(self.afloat(ship) for ship in self.ships)

    def shoot(self, tile: Tile, *, is_secret: bool) -> list[Json]:
        """Returns the changes that show a shot. A secret ship shows only once it has sunk."""
        self.unshot.remove(tile)
        struck = [ship for ship, tiles in self.ships.items() if tile in tiles]
        mark: Json = {"id": f"shot {tile}", "assetPath": "hit" if struck else "miss", "position": tile}
        flash: Json = {"id": f"flash {tile}", "assetPath": "flash", "position": tile}
        return [mark, flash, *(self.draw_ship(ship) for ship in struck if not is_secret or not self.afloat(ship))]


def play(viewer: socket.socket) -> None:
    """Plays one game, until a fleet has sunk or the viewer closes."""

    def send(line: Json) -> None:
        viewer.sendall(json.dumps(line).encode() + b"\n")

    yours = Sea("Your fleet", left=0)
    theirs = Sea("Click to fire", left=SIDE + 1)
    images = {path.name: base64.b64encode(path.read_bytes()).decode() for path in Path(__file__).parent.glob("*.svg")}
    send({"config": {"gridSize": [2 * SIDE + 1, SIDE], "tileSize": 64}, "templates": TEMPLATES, "images": images})
    send({"input": ["click", "exit"], "changes": [*yours.draw(), *theirs.draw(), *map(yours.draw_ship, SHIPS)]})

    for line in viewer.makefile():
        message = json.loads(line)
        if "event" not in message:
            sys.exit(f"The viewer says: {line}")
        if message["event"] == "exit":
            return
        tile = (message["tile"][0], message["tile"][1])
        if message["button"] != "left" or tile not in theirs.unshot:
            continue
        changes = theirs.shoot(tile, is_secret=True)
        if theirs.is_lost():
            send({"changes": changes, "end": "You win!"})
            return
        changes += yours.shoot(random.choice(yours.unshot), is_secret=False)
        if yours.is_lost():
            send({"changes": changes, "end": "The computer wins."})
            return
        send({"changes": changes})


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 4243
    random.seed(sys.argv[2] if len(sys.argv) > 2 else None)
    try:
        with socket.create_connection(("127.0.0.1", port)) as connection:
            play(connection)
    except ConnectionError:
        sys.exit(f"No viewer is listening. Start one with: zappy_gui --overlay-port {port}")
