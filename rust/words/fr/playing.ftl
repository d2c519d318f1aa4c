## What goes wrong in a game that `play` runs.

bot-last-line = , et a affiché en dernier : { $line }
bot-silent = , et n’a rien affiché
bot-of-player = le bot qui jouait { $player } de { $team } { $fault }
bot-of-team = un bot de { $team } { $fault }
bot-ended-early = { $exit } avant de rejoindre la partie
bot-late = n’avait pas rejoint la partie après { $seconds } s
play-map-size = une carte ne peut pas faire { $width } cases sur { $height }
play-port = le port du serveur est en panne : { $cause }
play-nobody-joined = aucun bot de { $team } n’a rejoint la partie : il { $fault }{ $last_words }
