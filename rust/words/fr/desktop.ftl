## What the window says of files, settings and ports.

web-not-served = La page web n’est pas servie : { $error }
settings-not-saved = Impossible d’enregistrer les réglages : { $error }
not-deleted = { $file } n’a pas été supprimé : { $error }
still-being-recorded = sa partie est encore en cours d’enregistrement
game-not-held = la partie n’est plus en mémoire
saved = Enregistré : { $file }
not-saved = { $file } n’a pas été enregistré : { $cause }
game-not-started = Impossible de lancer la partie : { $error }
tap-failed = Impossible d’ouvrir le relais des bots sur le port { $port } : { $error }
overlay-port-failed = Port de dessin { $port } : { $error }
demo-not-listening = La démo ne peut pas écouter sur l’interface locale : { $error }
bot-trouble = Problème : { $failure }{ $last_words }
game-not-played = La partie ne peut pas être jouée : { $error }
page-over-game = c’est le fichier même de la partie
recording-no-game = aucune partie
recording-grid-game = un jeu sur grille
settings-unreadable = Les réglages sont illisibles, et ne seront pas enregistrés : { $file } : { $error }
settings-set-aside = Les réglages sont illisibles ({ $error }). Le fichier est conservé sous le nom { $file }
