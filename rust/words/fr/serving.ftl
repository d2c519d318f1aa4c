## What the page's server says to its visitors.

list-column-game = Partie
list-empty = Ce dossier ne contient encore aucune partie.
list-games = Parties
list-grid-game = un jeu sur grille
list-numbered-game = { $file }, partie { $number }
live-waiting = En attente du serveur de la partie : { $cause }
live-given-up = Le serveur de la partie a été abandonné : { $cause }
