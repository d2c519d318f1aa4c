## The standings of many games.

verdict-none = aucune partie n’a deux équipes à comparer
verdict-best = { $team } bat toutes les autres équipes
verdict-first-place-close = { $games ->
        [one] première place indécise après { $games } partie
       *[other] première place indécise après { $games } parties
    }
verdict-beats = { $better } bat { $worse }
verdict-close = trop serré pour trancher après { $games ->
        [one] { $games } partie
       *[other] { $games } parties
    }
series-title = Classement après { $games ->
        [one] { $games } partie
       *[other] { $games } parties
    }
series-title-with-levels = { $title } ({ $games } { $games ->
        [one] départagée
       *[other] départagées
    } aux niveaux)
column-team = Équipe
column-games = Parties
column-won = Gagnées
column-drawn = Nulles
column-lost = Perdues
column-score = Score
column-interval = Intervalle à 95 %
column-rating = Cote
column-against = Contre
column-verdict = Verdict
column-teams = Équipes
column-result = Résultat
column-ending = Fin
column-length = Durée
column-level = Niveau { $level }
series-head-to-head = Face-à-face
series-level-times = Ticks médians jusqu’à chaque niveau (et parties qui l’ont atteint)
outcome-won = victoire de { $team }
outcome-no-winner = sans vainqueur
outcome-led = { $team } mène aux niveaux
outcome-draw = match nul
teams-separator = { " contre " }
interval = { $low } à { $high }
percent = { $number } %
