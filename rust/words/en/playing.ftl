## What goes wrong in a game that `play` runs.

bot-last-line = , and last printed: { $line }
bot-silent = , and printed nothing
bot-of-player = the bot that played { $player } of { $team } { $fault }
bot-of-team = a bot of { $team } { $fault }
bot-ended-early = { $exit } before joining
bot-late = had not joined after { $seconds } s
play-map-size = a map cannot be { $width } by { $height } tiles
play-port = the server's port has failed: { $cause }
play-nobody-joined = no bot of { $team } joined: it { $fault }{ $last_words }
