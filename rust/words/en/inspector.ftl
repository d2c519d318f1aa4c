## The Inspect tab.

inspector-all-players = ‹ All players
inspector-history = History

## A broadcast.

heard-own-tile = its own tile
heard-ahead = ahead
heard-ahead-left = ahead, left
heard-left = the left
heard-behind-left = behind, left
heard-behind = behind
heard-behind-right = behind, right
heard-right = the right
heard-ahead-right = ahead, right
broadcast-title = Broadcast
broadcast-sent-at = Sent at
broadcast-from = From
broadcast-hint = Go to when it was sent to see where each player heard it from.
broadcast-listeners = Who heard it, and from which side

## What a player lacks for its next level.

next-tile-lacks = Its tile lacks { $stones }
next-not-set-down = Holds but has not set down { $stones }
next-lacks = Lacks { $stones }
next-title = For level { $level }
next-players = Players
next-present = { $present } of { $needed } on its tile
next-stones = Stones
next-all-stones = all on its tile

## A player.

player-food-away = { $steps ->
        [one] { $steps } step
       *[other] { $steps } steps
    } away, at { $tile }
facing-north = north
facing-east = east
facing-south = south
facing-west = west
player-joins-at = Joins at
player-level = Level
player-level-inferred = The server has not told this level. It follows from the player's rituals.
player-tile = Tile
player-facing = Facing
player-inventory = Inventory
player-parent = Parent
player-no-parent = none known
player-stop-following = Stop following
player-follow = Follow with the camera
player-doing = Doing
player-in-ritual = a ritual
player-time-left = { $seconds } s ({ $ticks } { $ticks ->
        [one] tick
       *[other] ticks
    })
player-food-lasts = Food lasts
player-starved = Starved at { $time }
player-disconnected = Disconnected at { $time }, with { $food } food left
player-died = Died at { $time }; the cause is unknown
player-last-ate = Last ate
player-never-ate = not seen eating
player-meal = { $time }, { $ticks } { $ticks ->
        [one] tick
       *[other] ticks
    } earlier
player-nearest-food = Nearest food
player-food-here = on its own tile

## A ritual.

ritual-title = Ritual for level { $level }
ritual-where = Where and who
ritual-tile = Tile
ritual-began-at = Began at
ritual-under-way = Under way: { $percent }%
ritual-has-succeeded = Succeeded at { $time }
ritual-will-succeed = Will succeed at { $time }
ritual-has-failed = Failed at { $time }
ritual-will-fail = Will fail at { $time }
ritual-given-up = No result from the server; given up at { $time }
ritual-why = Why
ritual-cause-unknown = Unknown: nothing that the server told was lacking.
ritual-needs = Needs
ritual-needed = Needed
ritual-at-start = Start
ritual-at-end = End
ritual-players = players
ritual-count-unknown = unknown

## The list of players.

roster-alive = { $count } alive
roster-level = Level
roster-food = Food
roster-latest-dead = The latest { $count } dead
roster-dead = { $count } dead

## A tile.

tile-title = Tile { $tile }
tile-visits = Visits
tile-ritual = A ritual for level { $level } is under way
tile-players = Players
tile-player-level = level { $level }
tile-eggs = Eggs
tile-laid-egg = Egg { $egg }, laid by { $parent }
tile-first-egg = Egg { $egg }, from the start
