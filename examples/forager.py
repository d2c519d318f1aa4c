#!/usr/bin/env python3
"""A Zappy bot that only stays alive. It waits for each reply before it sends the next command.

Try it with: zappy_gui play red="python3 examples/forager.py" blue=demo
"""

import argparse
import contextlib
import random
import socket

# The bot turns after so many steps, since a path that it kept to would run out of food.
STEPS_BETWEEN_TURNS = 5


class GameOver(Exception):
    """The player has died, or the server has closed the connection."""


class Connection:
    """A connection on which a bot has joined its team."""

    def __init__(self, host: str, port: int, team: str) -> None:
        self.socket = socket.create_connection((host, port))
        self.lines = self.socket.makefile("rb")
        self.read()  # WELCOME
        if self.ask(team.encode()) == b"ko":
            raise SystemExit(f"{team} has no free slot")
        self.read()  # The map's size.

    def ask(self, command: bytes) -> bytes:
        """Sends a command, and returns its reply."""
        self.socket.sendall(command + b"\n")
        return self.read()

    def read(self) -> bytes:
        """Returns the next reply, and skips what other players have caused."""
        is_in_ritual = False
        for line in self.lines:
            if line == b"dead\n":
                break
            if line.startswith((b"message", b"eject")):
                continue
            if line == b"Elevation underway\n":
                is_in_ritual = True
            elif is_in_ritual:
                # This is the result of another player's ritual.
                is_in_ritual = False
            else:
                return line.strip()
        raise GameOver


def forage(server: Connection) -> None:
    """Walks about, and takes the food that it comes upon."""
    while True:
        for _ in range(STEPS_BETWEEN_TURNS):
            server.ask(b"Forward")
            own_tile = server.ask(b"Look").split(b",")[0]
            if b"food" in own_tile:
                server.ask(b"Take food")
        server.ask(random.choice([b"Left", b"Right"]))


def main() -> None:
    """Joins the game that the subject's flags name."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("-p", dest="port", type=int, required=True)
    parser.add_argument("-n", dest="team", required=True)
    parser.add_argument("-h", dest="host", default="localhost")
    arguments = parser.parse_args()
    with contextlib.suppress(GameOver, ConnectionError):
        forage(Connection(arguments.host, arguments.port, arguments.team))


if __name__ == "__main__":
    main()
