## The log

log-no-match = Aucun résultat.
log-players-rose = { $count } joueurs au niveau { $level }
log-players-joined = { $count } ont rejoint { $team }
log-players-died = { $count } joueurs morts au niveau { $level }
