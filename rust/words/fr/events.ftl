## The events of the log.

unknown-team = équipe inconnue
food = nourriture
food-amount = { $count ->
        [one] { $count } nourriture
       *[other] { $count } nourritures
    }
some-food = de la nourriture
one-stone = 1 { $stone }
death-word-starved = de faim
death-word-disconnected = déconnecté
death-word-unknown = mort
event-starved = { $who } meurt de faim
event-disconnected = { $who } se déconnecte
event-died = { $who } meurt
event-took = { $who } prend { $what }
event-dropped = { $who } pose { $what }
event-broadcast = { $who } : { $text }
event-server-text = Serveur : { $text }
event-joined = { $who } rejoint { $team }
event-forked = { $who } commence à pondre
event-egg-appeared = L’œuf { $egg } apparaît
event-egg-laid = { $who } pond l’œuf { $egg }
event-egg-hatched = L’œuf { $egg } éclot
event-egg-died = L’œuf { $egg } est détruit
event-ejected = { $who } expulse les autres
event-leveled = { $who } atteint le niveau { $level }
event-won = { $team } gagne
event-ritual-began = Un rituel commence
event-ritual-of-nobody = Un rituel de niveau { $level } commence
event-ritual-of-one = { $leader } lance un rituel de niveau { $level }
event-ritual-of-several = Rituel de niv. { $level } à { $players }, avec { $leader }
event-ritual-ended = Un rituel se termine
ritual-succeeded = réussit
ritual-failed = échoue
ritual-no-result = reste sans résultat
event-ritual-result = Un rituel de niveau { $level } { $result }
event-ritual-result-of = Le rituel de niv. { $level } de { $leader } { $result }

## The ritual on which servers differ.

sibur-unknown = Le sibur n’est peut-être pas nécessaire. Le sujet le demande, les serveurs de référence non, et ce serveur n’a pas montré quelle règle il suit.
sibur-needed = Ce serveur consomme un sibur, comme le dit le sujet. Les serveurs de référence s’en passent.
sibur-not-needed = Comme les serveurs de référence, celui-ci se passe de sibur. Le sujet en demande un.

## Why a ritual has failed.

cause-stones-used = Un autre rituel consomme les pierres
cause-few-stones = Il débute sans { $stones }
cause-few-players = Il débute avec trop peu de joueurs
cause-ejected-by = { $who } est expulsé par { $by }
cause-ejected = { $who } est expulsé
cause-left = { $who } quitte la case
