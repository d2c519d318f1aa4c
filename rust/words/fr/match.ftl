## The scoreboard, the stakes, the captions, the standings and the end screen.
