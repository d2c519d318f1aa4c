## Why a grid game cannot be played.

grid-invalid = ligne { $line } : { $cause }
grid-storage = impossible de garder les étapes dans un fichier temporaire : { $cause }
grid-no-steps = le fichier ne contient aucune étape
grid-too-long = un jeu de plus de { $most } étapes doit les lister dans l’ordre de leur `index`
grid-too-many = le jeu a plus de { $most } éléments à la fois, ou { $each } d’un même émetteur
grid-too-much-text = le jeu a plus de { $most } Mio de noms, de textes et de modèles à la fois, ou { $each } Mio d’un même émetteur

## Why an image is not shown. Each follows the image's name.

image-missing = est introuvable
image-outside = est hors du dossier du jeu
image-too-many-bytes = n’est pas un fichier de 32 Mio au plus
image-unreadable = est illisible
image-unknown-format = n’est ni un PNG, ni un JPEG, ni un WebP, ni un SVG
image-too-many-pixels = a plus de 32 millions de pixels
image-no-room = ne tient pas : les images d’un jeu ont droit à 64 millions de pixels en tout
image-too-many = ne tient pas : un jeu a droit à 4096 images, de 256 Mio en tout
image-replaced = a déjà été envoyée avec un autre contenu ; donnez un autre nom à la nouvelle
image-no-folder = n’est pas un modèle, et les bots ne peuvent pas charger de fichiers
