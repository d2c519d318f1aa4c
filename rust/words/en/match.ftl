## The cards over the board

waiting-for-program = Waiting for a program on { $address }
waiting-for-bots = Waiting for the bots to join
waiting-for-game = The game begins soon
waiting-for-players = Waiting for the players
waiting-for-next-game = Next game soon
announce-win = { $team } wins
announce-win-in = { $team } could win in { $seconds } s
announce-win-due = { $team } could win now
announce-ritual = { $team } tries for level { $level }
announce-ritual-detail = Ritual for level { $level }: { $players ->
        [one] one player
       *[other] { $players } players
    } on { $tile }
announce-ritual-ends-in = Level { $level } in { $seconds } s: ritual of { $players ->
        [one] one player
       *[other] { $players } players
    } on { $tile }
announce-level = Level { $level } for { $team }
announce-deaths = { $team } loses { $count ->
        [one] a level { $level } player
       *[other] { $count } players
    }
announce-replay = Replay: the winning moment

## Who leads

lead-nobody = No players
lead-won = { $team } won
lead-alone = { $team } alone
lead-ahead = { $team } leads
lead-tie = { $teams } teams are tied
lead-each = each with { $best }
lead-best-players = { $count } at level { $level }
margin-levels = by { $levels ->
        [one] one level
       *[other] { $levels } levels
    }
margin-best-players = by its best players
margin-more-players = by having more players
led-ahead = { $team } led { $margin }.
led-tie-of-two = { $first } and { $second } were tied.
led-tie = { $teams } teams were tied.

## The scoreboard and the results

score-goal = Six at level 8 wins
score-level = Level
score-empty-level = L{ $level }
score-more-teams = and { $count } more
column-team = Team
column-players = Players
column-progress = Progress
column-played = Played
column-wins = Wins
ground-total = All the { $resource } on the ground
results-won-after = won after { $time }
results-cut-short = Cut short
results-no-winner-after = No winner after { $time }.
results-next-game = Game { $number }
results-so-far = Standings after { $games ->
        [one] one game
       *[other] { $games } games
    }
results-percent = { $percent }%

## The banner

banner-new-game = A new game has begun.
banner-waiting-for-server = Waiting for the server…
banner-past-limit = Not all is shown: { $limit }.
banner-index-full = This game has more than { $most } lives, rituals or changes of the time unit. Later ones have no marker and no explanation.
banner-not-recording = Not recording: { $cause }. "Save a copy" still works.

## What is under the pointer

hover-players = { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
hover-eggs = { $count ->
        [one] { $count } egg
       *[other] { $count } eggs
    }
hover-visits = { $count ->
        [one] { $count } visit
       *[other] { $count } visits
    }
hover-untold = not told yet
hover-empty = empty
heat-of-resource = Heat map of { $resource }: dark is none, brightest is { $hottest }
heat-of-visits = Heat map of visits: dark is none, brightest is { $hottest }
heat-of-deaths = Heat map of deaths: dark is none, brightest is { $hottest }

## The server’s time unit

time-unit-value = { $ticks ->
        [one] { $ticks } tick
       *[other] { $ticks } ticks
    } a second
time-unit-unknown = unknown
time-unit-hint = Changes the game for every bot. To only watch it slower, use the timeline.
time-unit-off-game-over = Off: the game is over.
time-unit-off-passive = Off: the viewer was started with --passive.
time-unit-off-disconnected = Off while disconnected.
time-unit-off-replay = Off in a replay. Use the timeline's speed.
