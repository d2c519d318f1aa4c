## What is wrong with a server. Each follows its name and a colon.

failure-unknown-host = hôte inconnu
failure-refused = connexion refusée, rien n’écoute sur ce port
failure-unreachable = injoignable ({ $cause })
failure-no-greeting = pas d’accueil, il a accepté la connexion sans dire WELCOME
failure-not-zappy = ce n’est pas un serveur Zappy, il a dit « { $said } » au lieu de WELCOME
failure-observer-refused = il n’accepte pas d’observateurs, et a répondu « { $said } » à GRAPHIC
failure-no-map = il a répondu, mais ne donne pas la taille de la carte
failure-unreadable-map = la taille de sa carte est incompréhensible, il a dit « { $said } » et non `msz LARGEUR HAUTEUR`
failure-closed = le serveur a fermé la connexion
failure-lost = la connexion est perdue, la machine du serveur ne répond plus
