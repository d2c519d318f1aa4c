## What the viewer says for a few seconds.

notice-pipe = No copy can be saved of a game that was read from a pipe.
notice-saving-copy = Saving a copy…
notice-saving-page = Saving a web page…
notice-copied = Copied
notice-bad-time-unit = The time unit is a whole number from 1 to { $most }.

## Why there is no game.

trouble-waiting = { $name }: { $cause }. Waiting for it…
trouble-failed = { $name }: { $cause }.
trouble-bad-port = The port is a number from 1 to 65535.
source-demo = demo
source-teams-separator = { " vs " }

## What is wrong with the settings file.

settings-not-json = it is not JSON: { $error }
settings-not-object = it must be a JSON object, between { "{" } and { "}" }
settings-bad-value = "{ $key }" must be { $allowed }
settings-whole-number = a whole number
settings-number = a number
settings-servers = a list such as ["localhost:4242"]
settings-one-of = { $first } or { $last }

## Why a drawing is not shown.

notice-too-much-to-draw = There is too much to draw in one frame, so the lowest drawings are left out.
notice-image = The image "{ $name }" { $cause }.
