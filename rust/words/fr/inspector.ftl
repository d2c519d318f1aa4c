## The Inspect tab.

inspector-all-players = ‹ Tous les joueurs
inspector-history = Historique

## A broadcast.

heard-own-tile = sa propre case
heard-ahead = devant
heard-ahead-left = avant gauche
heard-left = à gauche
heard-behind-left = arrière gauche
heard-behind = derrière
heard-behind-right = arrière droit
heard-right = à droite
heard-ahead-right = avant droit
broadcast-title = Message diffusé
broadcast-sent-at = Envoyé à
broadcast-from = Depuis
broadcast-hint = Allez au moment de l’envoi pour voir d’où chaque joueur l’a entendu.
broadcast-listeners = Qui l’a entendu, et de quel côté

## What a player lacks for its next level.

next-tile-lacks = Il manque { $stones } sur sa case
next-not-set-down = Porte mais n’a pas posé { $stones }
next-lacks = Il lui manque { $stones }
next-title = Pour le niveau { $level }
next-players = Joueurs
next-present = { $present } sur { $needed } sur sa case
next-stones = Pierres
next-all-stones = toutes sur sa case

## A player.

player-food-away = à { $steps } pas, en { $tile }
facing-north = nord
facing-east = est
facing-south = sud
facing-west = ouest
player-joins-at = Arrive à
player-level = Niveau
player-level-inferred = Le serveur n’a pas annoncé ce niveau. Il se déduit des rituels du joueur.
player-tile = Case
player-facing = Orientation
player-inventory = Inventaire
player-parent = Parent
player-no-parent = aucun connu
player-stop-following = Ne plus suivre
player-follow = Suivre avec la caméra
player-doing = Activité
player-in-ritual = un rituel
player-time-left = { $seconds } s ({ $ticks } { $ticks ->
        [one] tick
       *[other] ticks
    })
player-food-lasts = Autonomie
player-starved = Mort de faim à { $time }
player-disconnected = Déconnecté à { $time }, avec { $food } { $food ->
        [one] nourriture
       *[other] nourritures
    }
player-died = Mort à { $time }, de cause inconnue
player-last-ate = A mangé à
player-never-ate = aucun repas vu
player-meal = { $time }, { $ticks } { $ticks ->
        [one] tick
       *[other] ticks
    } plus tôt
player-nearest-food = À manger
player-food-here = sur sa propre case

## A ritual.

ritual-title = Rituel pour le niveau { $level }
ritual-where = Lieu et participants
ritual-tile = Case
ritual-began-at = Début
ritual-under-way = En cours : { $percent } %
ritual-has-succeeded = A réussi à { $time }
ritual-will-succeed = Réussira à { $time }
ritual-has-failed = A échoué à { $time }
ritual-will-fail = Échouera à { $time }
ritual-given-up = Sans résultat du serveur ; abandon à { $time }
ritual-why = Pourquoi
ritual-cause-unknown = Cause inconnue : rien ne manquait d’après le serveur.
ritual-needs = Besoins
ritual-needed = Requis
ritual-at-start = Début
ritual-at-end = Fin
ritual-players = joueurs
ritual-count-unknown = inconnu

## The list of players.

roster-alive = { $count } en vie
roster-level = Niv.
roster-food = Nourr.
roster-latest-dead = Les { $count } derniers morts
roster-dead = { $count } { $count ->
        [one] mort
       *[other] morts
    }

## A tile.

tile-title = Case { $tile }
tile-visits = Passages
tile-ritual = Un rituel pour le niveau { $level } est en cours
tile-players = Joueurs
tile-player-level = niveau { $level }
tile-eggs = Œufs
tile-laid-egg = Œuf { $egg }, pondu par { $parent }
tile-first-egg = Œuf { $egg }, présent dès le début
