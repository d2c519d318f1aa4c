## The camera’s views and the gamepad.

action-ride = Voir comme ce joueur
action-repeat_map = Prolonger les bords
action-torus = Replier en tore
action-next_shape = Île, bords, tore
action-select_aimed = Sélectionner la cible
action-list_gamepad = Boutons de la manette
pad-title-time = Manette : temps
pad-title-board = Manette : plateau
pad-title-menus = Manette : menus
pad-left-stick = Stick gauche
pad-right-stick = Stick droit
pad-left-stick-pressed = Clic stick gauche
pad-right-stick-pressed = Clic stick droit
pad-cross = Croix
pad-up = Croix haut
pad-down = Croix bas
pad-left = Croix gauche
pad-right = Croix droite
pad-pan = Déplacer et viser
pad-turn-and-zoom = Pivoter et zoomer
pad-move = Parcourir les boutons
pad-press = Valider
pad-close = Fermer
