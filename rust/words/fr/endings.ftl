## How a game has ended: a few words for a list, and then a clause.

ending-won = gagnée
ending-won-explained = une équipe a gagné la partie
ending-closed = serveur fermé
ending-closed-explained = le serveur a fermé la connexion avant qu’une équipe ait gagné
ending-stopped = arrêt manuel
ending-stopped-explained = l’utilisateur a cessé de regarder avant qu’une équipe ait gagné
ending-lost = liaison perdue
ending-lost-explained = la connexion a été perdue avant qu’une équipe ait gagné
ending-restarted = serveur relancé
ending-restarted-explained = le serveur a lancé une autre partie avant qu’une équipe ait gagné
ending-too-large = carte trop vaste
ending-too-large-explained = la carte est trop grande pour être suivie
ending-saved = copie partielle
ending-saved-explained = cette copie a été enregistrée en cours de partie
ending-over = partie terminée
ending-over-explained = la partie est terminée
ending-left = programme parti
ending-left-explained = le programme du jeu s’est déconnecté
ending-out-of-ticks = temps écoulé
ending-out-of-ticks-explained = la partie a atteint son dernier tick avant qu’une équipe ait gagné
ending-all-dead = tous morts
ending-all-dead-explained = tous les joueurs sont morts avant qu’une équipe ait gagné
ending-stopped-grid-game = l’utilisateur a cessé de regarder avant la fin de la partie

## The limits that a game may go past.

limit-map = la carte fait { $width }x{ $height }, et les côtés vont jusqu’à { $most }
limit-players = la partie a plus de { $most } joueurs à la fois
limit-eggs = la partie a plus de { $most } œufs à la fois
limit-teams = la partie a plus de { $most } équipes
limit-rituals = la partie a plus de { $most } rituels à la fois
