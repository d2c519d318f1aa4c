# What the bots' transcripts show.

bot-uncertain = Connection { $number } (one of { $ids })
bot-without-player = Connection { $number } (no player)

activity-moving = Moving
activity-looking = Looking
activity-carrying = Take, Set
activity-rituals = Rituals
activity-other = Other
activity-refused = Refused
activity-thinking = Thinking

fate-dropped = dropped
fate-unanswered = no reply

## What each kind of finding means.

meaning-team-refused = The server never let the bot join.
meaning-refused-ritual = An Incantation got ko at once.
meaning-queue-overflow = More than ten commands waited at once.
meaning-unknown-command = The bot sent a line that is no command.
meaning-bad-argument = A command had a wrong argument.
meaning-missing-newline = A line never got its newline.
meaning-repeated-refusal = One command got ko again and again.
meaning-misread-sound = The bot turns away from what it hears.
meaning-stalled = The bot was silent while it starved.
meaning-starved-near-food = The bot starved with food close by.
meaning-starved-in-ritual = The bot starved during a ritual.

## What one bot did.

finding-team-full = The team “{ $team }” had no free slot.
finding-team-unknown = There is no team “{ $team }”.
finding-refused = The server refused its Incantation. { $causes }
finding-refused-unexplained = The server refused its Incantation, and the observer's lines do not show why.
finding-queue-ran = It sent more with ten commands waiting. This server ran them all, but the subject lets a server drop them.
finding-queue-dropped = It sent more with ten commands waiting: { $dropped }.
finding-carriage-return = “{ $line }” ends in a carriage return. A line must end in a newline alone.
finding-empty-line = It sent an empty line, which gets a ko of its own.
finding-misspelt = It sent “{ $line }”. The protocol spells it “{ $meant }”.
finding-no-command = “{ $line }” is no command.
finding-two-words = “{ $line }” was refused: this server takes a broadcast of one word only.
finding-no-text = It sent Broadcast with no text.
finding-no-resource = It sent “{ $line }”, and { $command } takes the name of one resource.
finding-extra-argument = It sent “{ $line }”, and { $command } takes no argument.
finding-missing-newline = It sent “{ $line }” with no newline, so the server never read it.
finding-repeated-refusal = “{ $line }” was refused again and again, with nothing done in between that could help.
finding-misread-sound = It keeps turning away from sounds. K counts counter-clockwise from 1 ahead, so 3 is its left and 7 its right.
finding-stalled = It was silent while it starved: { $facts }.
finding-food-here = It starved with food on its own tile.
finding-food-near =
    It starved { $steps ->
        [one] one step
       *[other] { $steps } steps
    } from the food on { $tile }.
finding-starved-in-ritual = It starved during a ritual, which takes 300 ticks and so up to three food.

## What came before a bot's end. These are joined into one sentence.

end-separator = ;
end-sent-nothing = never sent a command
end-sent-nothing-after = sent nothing after { $time }
end-no-newline = “{ $line }” never got its newline
end-dropped =
    { $count ->
        [one] 1 command was
       *[other] { $count } commands were
    } dropped from a full queue
end-refused-rituals =
    { $count ->
        [one] 1 ritual was
       *[other] { $count } rituals were
    } refused
end-in-ritual = was in a ritual
end-closed-by-bot = the bot closed its connection
end-record-lost = its record could not be kept up after { $time }

## Why a ritual was refused.

cause-last-level = There is no ritual from level 8
cause-lacked-stones = The tile lacked { $stones }
cause-lacked-players = It had { $present } of the { $needed } players needed

event-note = { $who } wrote: { $text }
event-drawn = Drawn by { $text }
