## Any list.

value-unknown = unknown
unknown-player = unknown player

## The Charts tab.

milestones-title = First at each level
milestones-none = Nobody has risen yet.
milestones-level = level { $level }

## The Server tab.

findings-error = error: { $code }
findings-warning = warning: { $code }
findings-title = Findings
findings-none = Nothing wrong with this server so far.
findings-reference = the reference server { $does }
findings-line = Line { $line }: { $text }
senders-title = Drawings by
senders-hidden = hidden
senders-shown = shown

## The clock of a game that `play` runs.

clock-stopped = Stopped: { $event }. The bots have not been told.
clock-running = The game is running.
clock-paused = The game is paused for every bot.
clock-failed-ritual = the ritual on { $tile } failed
clock-death = { $player } died

## The line that says what is being watched.

heading-waiting-for-game = Waiting on { $name }
heading-behind-live = Behind live: { $name }
heading-keys-to-game = Keys go to the game (F2)
heading-keys-to-viewer = Keys go to the viewer (F2)
notice-keys-to-game = Keys go to the game. F2 gives them to the viewer, and back.
heading-live = Live: { $name }
heading-step = Step { $step }
heading-reading = Reading { $percent }%: { $name }
heading-game-of = Game { $number } of { $count }: { $name }
heading-game = Game { $number }   { $time }
heading-over = Over: { $name }
heading-disconnected = Disconnected: { $name }
heading-not-recording = not recording

## The timeline.

marker-and-more = { $time }  { $what }, and { $others } more: click again for each
marker-win = { $team } won
marker-level = { $team } reached level { $level }
marker-failed-ritual = A ritual for level { $level } failed
marker-player = { $id } of { $team }
position-estimated-tick = about tick { $tick }
position-tick = tick { $tick }
position-step = Step { $step } / { $steps }

## The list of recordings.

recordings-grid-game = Grid game
recordings-two-teams = { $first } v { $second }
recordings-teams = { $count } teams
recordings-winner = { $team } won
recordings-no-winner = no winner
recordings-total = { $count } { $count ->
        [one] file
       *[other] files
    }, { $size }
recordings-delete-one = Delete { $file } ({ $size }) for good?
recordings-delete-many = Delete { $count } automatic { $count ->
        [one] recording
       *[other] recordings
    } ({ $size }) for good?
size-kilobytes = { $amount } kB
size-megabytes = { $amount } MB
size-gigabytes = { $amount } GB
# This is a format for `strftime`, whose names of months are English.
recordings-date-format = %d %b %H:%M
folder-team = Team
folder-results = W-D-L
folder-interval = 95% interval
folder-rating = Rating
folder-games = Games
