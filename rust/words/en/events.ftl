## The events of the log.

unknown-team = unknown team
food = food
food-amount = { $count } food
some-food = food
one-stone = a { $stone }
death-word-starved = starved
death-word-disconnected = disconnected
death-word-unknown = died
event-starved = { $who } starved
event-disconnected = { $who } disconnected
event-died = { $who } died
event-took = { $who } took { $what }
event-dropped = { $who } dropped { $what }
event-broadcast = { $who }: { $text }
event-server-text = Server: { $text }
event-joined = { $who } joined { $team }
event-forked = { $who } began laying an egg
event-egg-appeared = Egg { $egg } appeared
event-egg-laid = { $who } laid egg { $egg }
event-egg-hatched = Egg { $egg } hatched
event-egg-died = Egg { $egg } was destroyed
event-ejected = { $who } ejected the others
event-leveled = { $who } reached level { $level }
event-won = { $team } won
event-ritual-began = A ritual began
event-ritual-of-nobody = A level { $level } ritual began
event-ritual-of-one = { $leader } began a level { $level } ritual
event-ritual-of-several = Level { $level } ritual of { $players } began, with { $leader }
event-ritual-ended = A ritual ended
ritual-succeeded = succeeded
ritual-failed = failed
ritual-no-result = got no result
event-ritual-result = A level { $level } ritual { $result }
event-ritual-result-of = { $leader }'s level { $level } ritual { $result }

## The ritual on which servers differ.

sibur-unknown = The sibur may not be needed. The subject asks for it, the reference servers do not, and this server has not shown which it follows.
sibur-needed = This server uses up a sibur, as the subject says. The reference servers need none.
sibur-not-needed = Like the reference servers, this one needs no sibur. The subject asks for one.

## Why a ritual has failed.

cause-stones-used = Another ritual used the stones
cause-few-stones = It began short of { $stones }
cause-few-players = It began with too few players
cause-ejected-by = { $who } was ejected by { $by }
cause-ejected = { $who } was ejected
cause-left = { $who } left the tile
