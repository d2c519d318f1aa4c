# Ce que montrent les transcriptions des bots.

bot-uncertain = Connexion { $number } (parmi { $ids })
bot-without-player = Connexion { $number } (sans joueur)

activity-moving = Marche
activity-looking = Regard
activity-carrying = Take, Set
activity-rituals = Rituels
activity-other = Autres
activity-refused = Refus
activity-thinking = Réflexion

fate-dropped = perdue
fate-unanswered = sans réponse

## Le sens de chaque sorte d’erreur.

meaning-team-refused = Le serveur n’a jamais admis le bot.
meaning-refused-ritual = Une Incantation reçoit ko aussitôt.
meaning-queue-overflow = Plus de dix commandes attendent à la fois.
meaning-unknown-command = Une ligne du bot n’est pas une commande.
meaning-bad-argument = Une commande a un mauvais argument.
meaning-missing-newline = Une ligne reste sans saut de ligne.
meaning-repeated-refusal = Une même commande reçoit ko sans cesse.
meaning-misread-sound = Le bot se détourne de ce qu’il entend.
meaning-stalled = Le bot se tait alors qu’il meurt de faim.
meaning-starved-near-food = Le bot meurt de faim près de la nourriture.
meaning-starved-in-ritual = Le bot meurt de faim pendant un rituel.

## Ce qu’a fait un bot.

finding-team-full = L’équipe « { $team } » n’avait plus de place.
finding-team-unknown = Il n’y a pas d’équipe « { $team } ».
finding-refused = Le serveur a refusé son Incantation. { $causes }
finding-refused-unexplained = Le serveur a refusé son Incantation, et les lignes de l’observateur ne montrent pas pourquoi.
finding-queue-ran = Il a continué d’envoyer avec dix commandes en attente. Ce serveur les a toutes exécutées, mais le sujet permet de les ignorer.
finding-queue-dropped = Il a continué d’envoyer avec dix commandes en attente : { $dropped }.
finding-carriage-return = « { $line } » finit par un retour chariot. Une ligne doit finir par un simple saut de ligne.
finding-empty-line = Il a envoyé une ligne vide, qui reçoit son propre ko.
finding-misspelt = Il a envoyé « { $line } ». Le protocole écrit « { $meant } ».
finding-no-command = « { $line } » n’est pas une commande.
finding-two-words = « { $line } » a été refusé : ce serveur n’accepte qu’un mot par message.
finding-no-text = Il a envoyé Broadcast sans texte.
finding-no-resource = Il a envoyé « { $line } », or { $command } attend le nom d’une seule ressource.
finding-extra-argument = Il a envoyé « { $line } », or { $command } n’attend aucun argument.
finding-missing-newline = Il a envoyé « { $line } » sans saut de ligne, donc le serveur ne l’a jamais lu.
finding-repeated-refusal = « { $line } » a été refusé encore et encore, sans rien entre deux qui puisse y aider.
finding-misread-sound = Il se détourne sans cesse des sons. K part de 1 devant lui et tourne dans le sens antihoraire : 3 est sa gauche et 7 sa droite.
finding-stalled = Il s’est tu alors qu’il mourait de faim : { $facts }.
finding-food-here = Il est mort de faim avec de la nourriture sur sa case.
finding-food-near =
    Il est mort de faim à { $steps ->
        [one] un pas
       *[other] { $steps } pas
    } de la nourriture en { $tile }.
finding-starved-in-ritual = Il est mort de faim pendant un rituel, qui dure 300 ticks et coûte donc jusqu’à trois nourritures.

## Ce qui a précédé la fin d’un bot. Ces bouts forment une seule phrase.

end-separator = { "" } ;
end-sent-nothing = aucune commande envoyée
end-sent-nothing-after = plus rien envoyé après { $time }
end-no-newline = « { $line } » est resté sans saut de ligne
end-dropped =
    { $count ->
        [one] 1 commande perdue
       *[other] { $count } commandes perdues
    } dans une file pleine
end-refused-rituals =
    { $count ->
        [one] 1 rituel refusé
       *[other] { $count } rituels refusés
    }
end-in-ritual = il était dans un rituel
end-closed-by-bot = le bot a fermé sa connexion
end-record-lost = sa transcription n’a pas pu suivre après { $time }

## Pourquoi un rituel a été refusé.

cause-last-level = Il n’y a pas de rituel après le niveau 8
cause-lacked-stones = Il manquait { $stones } sur la case
cause-lacked-players = Il avait { $present } des { $needed } joueurs requis

event-note = { $who } écrit : { $text }
event-drawn = Dessiné par { $text }
