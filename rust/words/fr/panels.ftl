## Any list.

value-unknown = inconnu
unknown-player = joueur inconnu

## The Charts tab.

milestones-title = Premiers à chaque niveau
milestones-none = Personne n’est encore monté de niveau.
milestones-level = niveau { $level }

## The Server tab.

findings-error = erreur : { $code }
findings-warning = alerte : { $code }
findings-title = Anomalies
findings-none = Rien à reprocher à ce serveur pour l’instant.
findings-reference = le serveur de référence { $does }
findings-line = Ligne { $line } : { $text }
senders-title = Dessins de
senders-hidden = masqué
senders-shown = affiché

## The clock of a game that `play` runs.

clock-stopped = Arrêt : { $event }. Les bots n’en savent rien.
clock-running = La partie est en cours.
clock-paused = La partie est en pause pour tous les bots.
clock-failed-ritual = le rituel en { $tile } a échoué
clock-death = { $player } est mort

## The line that says what is being watched.

heading-waiting-for-game = En attente, { $name }
heading-behind-live = En différé : { $name }
heading-keys-to-game = Clavier au jeu (F2)
heading-keys-to-viewer = Clavier à la vue (F2)
notice-keys-to-game = Le clavier va au jeu. F2 le rend à la visionneuse, et inversement.
heading-live = En direct : { $name }
heading-step = Étape { $step }
heading-reading = Lecture à { $percent } % : { $name }
heading-game-of = Partie { $number } sur { $count } : { $name }
heading-game = Partie { $number }   { $time }
heading-over = Terminé : { $name }
heading-disconnected = Déconnecté : { $name }
heading-not-recording = non enregistré

## The timeline.

marker-and-more = { $time }  { $what }, et { $others } { $others ->
        [one] autre : recliquez pour y aller
       *[other] autres : recliquez pour chacun
    }
marker-win = { $team } gagne
marker-level = { $team } atteint le niveau { $level }
marker-failed-ritual = Un rituel pour le niveau { $level } échoue
marker-player = { $id } de { $team }
position-estimated-tick = vers le tick { $tick }
position-tick = tick { $tick }
position-step = Étape { $step } / { $steps }

## The list of recordings.

recordings-grid-game = Jeu sur grille
recordings-two-teams = { $first } contre { $second }
recordings-teams = { $count } { $count ->
        [one] équipe
       *[other] équipes
    }
recordings-winner = { $team } a gagné
recordings-no-winner = sans vainqueur
recordings-total = { $count } { $count ->
        [one] fichier
       *[other] fichiers
    }, { $size }
recordings-delete-one = Supprimer définitivement { $file } ({ $size }) ?
recordings-delete-many = Supprimer définitivement { $count } { $count ->
        [one] enregistrement automatique
       *[other] enregistrements automatiques
    } ({ $size }) ?
size-kilobytes = { $amount } ko
size-megabytes = { $amount } Mo
size-gigabytes = { $amount } Go
# This is a format for `strftime`, whose names of months are English.
recordings-date-format = %d/%m %H:%M
folder-team = Équipe
folder-results = V-N-D
folder-interval = Intervalle à 95 %
folder-rating = Cote
folder-games = Parties
