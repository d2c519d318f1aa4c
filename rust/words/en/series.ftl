## The standings of many games.

verdict-none = no game has two teams to compare
verdict-best = { $team } beats every other team
verdict-first-place-close = first place is too close to call after { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
verdict-beats = { $better } beats { $worse }
verdict-close = too close to call after { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
series-title = Standings after { $games ->
        [one] { $games } game
       *[other] { $games } games
    }
series-title-with-levels = { $title } ({ $games } ranked by levels)
column-team = Team
column-games = Games
column-won = Won
column-drawn = Drawn
column-lost = Lost
column-score = Score
column-interval = 95% interval
column-rating = Rating
column-against = Against
column-verdict = Verdict
column-teams = Teams
column-result = Result
column-ending = Ending
column-length = Length
column-level = Level { $level }
series-head-to-head = Head to head
series-level-times = Median ticks to each level (and the games that reached it)
outcome-won = { $team } won
outcome-no-winner = no winner
outcome-led = { $team } led on levels
outcome-draw = draw
teams-separator = { " v " }
interval = { $low } to { $high }
percent = { $number }%
