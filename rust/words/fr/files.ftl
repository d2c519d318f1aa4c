## Why a file cannot be used. Each follows the file's name and a colon.

file-not-found = fichier introuvable
file-folder = c’est un dossier, pas un fichier
file-empty = le fichier est vide
file-no-game = le fichier ne contient aucune partie : { $cause }
file-other-compression = le fichier est compressé avec { $program }, et seuls zstd et gzip sont lus ; décompressez-le, ou envoyez son texte à `-` par un tube
file-damaged = le fichier compressé est tronqué ou endommagé
file-bare-returns = ses lignes se terminent par CR seul ; enregistrez-le avec des fins de ligne LF ou CR LF
file-newer-format = cet enregistrement est au format { $version }, et ce zappy_gui lit jusqu’au format { $newest } ; mettez-le à jour
file-grid-too-large = un jeu sur grille ne peut pas dépasser 1 Gio
file-templates-too-large = un fichier de modèles ne peut pas dépasser 16 Mio
file-no-such-game = il n’y a pas de partie { $wanted }, le fichier en contient { $found }
no-game-no-map = il ne donne jamais la taille de la carte (`msz`)
no-game-ends-early = il s’arrête avant que le serveur annonce sa carte
no-game-binary = ce sont des données binaires, pas un enregistrement
no-game-after-greeting = après l’accueil du serveur, aucune ligne ne décrit une partie comme le fait `msz 10 10`
no-game-no-message = aucune ligne n’est un message Zappy tel que `msz 10 10` ; la première est « { $first_line } »

## What is missing from a file that opens all the same.

note-cut-off = le fichier est tronqué ; tout ce qui précède la coupure est là, mais n’a pas pu être vérifié
note-damaged = le fichier est endommagé ; ses lignes n’ont pas pu être vérifiées, et certaines peuvent être fausses ou manquer
note-both = { $first } ; { $second }
note-last-line-doubtful = la dernière ligne, `{ $quoted }`, n’a pas de saut de ligne et est peut-être tronquée ; elle est lue telle quelle
note-last-line-cut = la dernière ligne, `{ $quoted }`, est tronquée et a été ignorée
note-strays = les messages dont le préfixe diffère de celui des premières lignes du serveur sont ignorés ({ $count } en tout, le premier à la ligne { $line })
note-separator = { " ; " }
note-past-limit = Tout n’est pas affiché : { $limit }

## What a recording has lost. The unit is `line`, or `step` in a grid game.

loss-sentence = l’enregistrement { $clauses }
loss-both = { $first } ; il { $second }
loss-doubt = { $unit ->
       *[line] est endommagé après la ligne { $after } : des lignes peuvent manquer ensuite, et les numéros de ligne suivants être décalés
        [step] est endommagé après l’étape { $after } : des étapes peuvent manquer ensuite, et les numéros d’étape suivants être décalés
    }
loss-cut-or-damaged = { $unit ->
       *[line] est tronqué ou endommagé après la ligne { $after }
        [step] est tronqué ou endommagé après l’étape { $after }
    }
loss-cut = { $unit ->
       *[line] est tronqué après la ligne { $after }
        [step] est tronqué après l’étape { $after }
    }
loss-harmless = { $unit ->
       *[line] est endommagé, mais aucune ligne du serveur ne manque
        [step] est endommagé, mais aucune étape ne manque ; une image ou la configuration, peut-être
    }
loss-range = { $first } à { $last }
loss-more = { $count ->
        [one] { $count } autre
       *[other] { $count } autres
    }
loss-range-separator = { " et " }
loss-gaps = { $unit ->
       *[line] est endommagé : il manque les lignes { $ranges }, et la partie peut être fausse à partir de là
        [step] est endommagé : il manque les étapes { $ranges }, et la partie peut être fausse à partir de là
    }
