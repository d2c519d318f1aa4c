## The log

log-no-match = Nothing matches.
log-players-rose = { $count } players reached level { $level }
log-players-joined = { $count } joined { $team }
log-players-died = { $count } players died at level { $level }
