## How a game has ended: a few words for a list, and then a clause.

ending-won = won
ending-won-explained = a team won the game
ending-closed = server closed
ending-closed-explained = the server closed the connection before any team had won
ending-stopped = stopped by user
ending-stopped-explained = the user stopped watching before any team had won
ending-lost = connection lost
ending-lost-explained = the connection was lost before any team had won
ending-restarted = server restarted
ending-restarted-explained = the server began another game before any team had won
ending-too-large = map too large
ending-too-large-explained = the map is too large to follow
ending-saved = saved mid-game
ending-saved-explained = this copy was saved while the game went on
ending-over = game over
ending-over-explained = the game is over
ending-left = program left
ending-left-explained = the game's program has disconnected
ending-out-of-ticks = out of ticks
ending-out-of-ticks-explained = the game reached its last tick before any team had won
ending-all-dead = all dead
ending-all-dead-explained = every player died before any team had won
ending-stopped-grid-game = the user stopped watching before the game was over

## The limits that a game may go past.

limit-map = the map is { $width }x{ $height }, and sides go up to { $most }
limit-players = the game has more than { $most } players at once
limit-eggs = the game has more than { $most } eggs at once
limit-teams = the game has more than { $most } teams
limit-rituals = the game has more than { $most } rituals at once
