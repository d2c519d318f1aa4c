## Why a copy cannot be saved, or a file has no results.

copy-internal-error = une erreur interne a interrompu l’enregistrement
copy-slow-disk = l’enregistreur est bloqué par un disque lent
copy-not-whole = la copie ne se relit pas en entier
copy-no-recording = la copie n’est pas un enregistrement
copy-same-file = c’est le fichier d’origine
copy-being-recorded = la partie est en cours d’enregistrement dans ce fichier
copy-unreadable = { $file } est illisible : { $error }
results-grid-game = un jeu sur grille n’a pas d’équipes
