## Why a copy cannot be saved, or a file has no results.

copy-internal-error = saving stopped on an internal error
copy-slow-disk = the recorder is stuck on a slow disk
copy-not-whole = the copy does not read back whole
copy-no-recording = the copy is not a recording
copy-same-file = it is the file itself
copy-being-recorded = the game is being recorded into that file
copy-unreadable = { $file } cannot be read: { $error }
results-grid-game = a grid game has no teams
