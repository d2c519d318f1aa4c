## What the page's server says to its visitors.

list-column-game = Game
list-empty = This folder holds no game yet.
list-games = Games
list-grid-game = a grid game
list-numbered-game = { $file }, game { $number }
live-waiting = Waiting for the game's server: { $cause }
live-given-up = The game's server was given up: { $cause }
