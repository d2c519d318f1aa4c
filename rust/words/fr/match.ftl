## The cards over the board

waiting-for-program = En attente d’un programme sur { $address }
waiting-for-bots = En attente des bots
waiting-for-game = La partie commence bientôt
waiting-for-players = En attente des joueurs
waiting-for-next-game = Prochaine partie bientôt
announce-win = Victoire de { $team }
announce-win-in = { $team } peut gagner dans { $seconds } s
announce-win-due = { $team } peut gagner
announce-ritual = { $team } tente le niveau { $level }
announce-ritual-detail = Rituel de niveau { $level } : { $players ->
        [one] { $players } joueur
       *[other] { $players } joueurs
    } en { $tile }
announce-ritual-ends-in = Niveau { $level } dans { $seconds } s : rituel à { $players ->
        [one] { $players } joueur
       *[other] { $players } joueurs
    } en { $tile }
announce-level = Niveau { $level } pour { $team }
announce-deaths = { $team } perd { $count ->
        [one] un joueur de niv. { $level }
       *[other] { $count } joueurs
    }
announce-replay = Ralenti : l’instant de la victoire

## Who leads

lead-nobody = Aucun joueur
lead-won = { $team } gagne
lead-alone = { $team } seule
lead-ahead = { $team } mène
lead-tie = { $teams } équipes à égalité
lead-each = chacune avec { $best }
lead-best-players = { $count } au niveau { $level }
margin-levels = { $levels ->
        [one] d’un niveau
       *[other] de { $levels } niveaux
    }
margin-best-players = par ses meilleurs joueurs
margin-more-players = au nombre de joueurs
led-ahead = { $team } menait { $margin }.
led-tie-of-two = { $first } et { $second } étaient à égalité.
led-tie = { $teams } équipes étaient à égalité.

## The scoreboard and the results

score-goal = But : six au niv. 8
score-level = Niv.
score-empty-level = N{ $level }
score-more-teams = et { $count } de plus
column-team = Équipe
column-players = Joueurs
column-progress = Avancée
column-played = Jouées
column-wins = Gagnées
ground-total = Total au sol : { $resource }
results-won-after = gagne après { $time }
results-cut-short = Interrompue
results-no-winner-after = Pas de vainqueur après { $time }.
results-next-game = Partie { $number }
results-so-far = Classement après { $games ->
        [one] une partie
       *[other] { $games } parties
    }
results-percent = { $percent } %

## The banner

banner-new-game = Une nouvelle partie a commencé.
banner-waiting-for-server = En attente du serveur…
banner-past-limit = Tout n’est pas affiché : { $limit }.
banner-index-full = Cette partie compte plus de { $most } vies, rituels ou changements d’unité de temps. Les suivants n’ont ni repère ni explication.
banner-not-recording = Pas d’enregistrement : { $cause }. « Enregistrer une copie » fonctionne toujours.

## What is under the pointer

hover-players = { $count ->
        [one] { $count } joueur
       *[other] { $count } joueurs
    }
hover-eggs = { $count ->
        [one] { $count } œuf
       *[other] { $count } œufs
    }
hover-visits = { $count ->
        [one] { $count } passage
       *[other] { $count } passages
    }
hover-untold = pas encore annoncée
hover-empty = vide
heat-of-resource = Densité de { $resource } : de 0 (sombre) à { $hottest } (clair)
heat-of-visits = Densité des passages : de 0 (sombre) à { $hottest } (clair)
heat-of-deaths = Densité des morts : de 0 (sombre) à { $hottest } (clair)

## The server’s time unit

time-unit-value = { $ticks ->
        [one] { $ticks } tick
       *[other] { $ticks } ticks
    } par seconde
time-unit-unknown = inconnue
time-unit-hint = Change la partie pour tous les bots. Pour un simple ralenti, utilisez la frise.
time-unit-off-game-over = Inactif : la partie est finie.
time-unit-off-passive = Inactif : lancé avec --passive.
time-unit-off-disconnected = Inactif hors connexion.
time-unit-off-replay = Inactif en rediffusion. Utilisez la vitesse de la frise.
