## What the viewer says for a few seconds.

notice-pipe = Une partie lue depuis un tube ne peut pas être copiée.
notice-saving-copy = Enregistrement d’une copie…
notice-saving-page = Enregistrement d’une page web…
notice-copied = Copié
notice-bad-time-unit = L’unité de temps est un entier de 1 à { $most }.

## Why there is no game.

trouble-waiting = { $name } : { $cause }. En attente du serveur…
trouble-failed = { $name } : { $cause }.
trouble-bad-port = Le port est un nombre de 1 à 65535.
source-demo = démo
source-teams-separator = { " contre " }

## What is wrong with the settings file.

settings-not-json = ce n’est pas du JSON : { $error }
settings-not-object = ce doit être un objet JSON, entre { "{" } et { "}" }
settings-bad-value = "{ $key }" doit être { $allowed }
settings-whole-number = un entier
settings-number = un nombre
settings-servers = une liste telle que ["localhost:4242"]
settings-one-of = { $first } ou { $last }

## Why a drawing is not shown.

notice-too-much-to-draw = Il y a trop à dessiner dans une image, les dessins du dessous sont donc omis.
notice-image = L’image « { $name } » { $cause }.
