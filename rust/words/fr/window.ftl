## What only the window says.

connecting = Connexion…
too-many-images = Un jeu ne peut pas avoir plus de { $most } images.
