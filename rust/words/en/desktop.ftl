## What the window says of files, settings and ports.

web-not-served = The web page is not served: { $error }
settings-not-saved = Settings cannot be saved: { $error }
not-deleted = { $file } was not deleted: { $error }
still-being-recorded = its game is still being recorded
game-not-held = the game is no longer held
saved = Saved { $file }
not-saved = { $file } was not saved: { $cause }
game-not-started = The game cannot be started: { $error }
tap-failed = Cannot open the tap on port { $port }: { $error }
overlay-port-failed = Overlay port { $port }: { $error }
demo-not-listening = The demo cannot listen on loopback: { $error }
bot-trouble = Trouble: { $failure }{ $last_words }
game-not-played = The game cannot be played: { $error }
page-over-game = it is the game's own file
recording-no-game = no game
recording-grid-game = a grid game
settings-unreadable = Settings could not be read, and will not be saved: { $file }: { $error }
settings-set-aside = Settings could not be read ({ $error }). The file is kept as { $file }
