# The Bots tab, and what other panels say of a bot.

bots-none-title = No bots' side in this game
bots-how = To see what each bot asked and was told, start the game with “zappy_gui play”, or watch a server with “--tap PORT” and connect the bots to that port. A shared page has this only if it was made with “--transcripts”.
bots-findings = Findings
bots-no-findings = No bot has made a mistake.
bots-time-by-team = Where the time went, over the whole game
bots-list = Bots
bots-sent = Sent

bot-all = ‹ All bots
bot-title = Its bot
bot-open = Show its transcript
bot-uncertain-note = Nothing that it has done so far tells these players apart.
bot-queue = Queue
bot-queue-empty = empty
bot-queue-in-ritual = in a ritual; { $queue }
bot-queue-commands = { $count }: { $commands }
bot-look = Last Look
bot-never = none yet
bot-ticks-ago =
    { $ticks ->
        [one] 1 tick ago
       *[other] { $ticks } ticks ago
    }
bot-look-unchanged = { $age }, still true
bot-look-changed =
    { $age }, { $tiles ->
        [one] 1 tile
       *[other] { $tiles } tiles
    } changed
bot-look-on-board = Look, { $age }
bot-seen-change = { $thing }: { $seen }, now { $now }
bot-players = player
bot-eggs = egg
bot-heard = Heard
bot-heard-from = K = { $direction } ({ $meaning }): { $text }
bot-sender = Sent by
bot-sender-on = { $who } on { $tile }, { $age }
bot-note = Its note
bot-time = Where its time has gone
bot-share = { $percent }%
bot-no-findings = It has made no mistake.
bot-why-refused = Why its first ritual was refused
bot-waited = (ticks waited: { $ticks })
bot-waiting = waiting
bot-no-match = No line matches.

refusal-title = Refused ritual for level { $level }
refusal-at = Refused at { $time }
refusal-there = There
refusal-no-player = Unknown: this bot's player is not certain, so neither is its tile.
marker-refused-ritual = { $who } was refused a ritual
