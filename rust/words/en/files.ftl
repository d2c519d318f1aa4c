## Why a file cannot be used. Each follows the file's name and a colon.

file-not-found = no such file
file-folder = this is a folder, not a file
file-empty = the file is empty
file-no-game = the file holds no game: { $cause }
file-other-compression = the file is compressed with { $program }, and only zstd and gzip are read; unpack it, or pipe its text to `-`
file-damaged = the compressed file is cut off or damaged
file-bare-returns = its lines end in CR alone; save it with LF or CR LF line ends
file-newer-format = this recording has format version { $version }, and this zappy_gui reads up to version { $newest }; update it
file-grid-too-large = a grid game may be up to 1 GiB
file-templates-too-large = a templates file may be up to 16 MiB
file-no-such-game = there is no game { $wanted }: the file holds { $found }
no-game-no-map = it never tells the map's size (`msz`)
no-game-ends-early = it ends before the server tells its map
no-game-binary = it is binary data, and not a recording
no-game-after-greeting = after the server's greeting, no line tells of a game as `msz 10 10` does
no-game-no-message = no line is a Zappy message such as `msz 10 10`; the first is "{ $first_line }"

## What is missing from a file that opens all the same.

note-cut-off = the file is cut off; everything before the cut is here, but could not be verified
note-damaged = the file is damaged; its lines could not be verified, so some may be wrong or missing
note-both = { $first }; { $second }
note-last-line-doubtful = the last line, `{ $quoted }`, has no newline and may be cut short; it is read as it stands
note-last-line-cut = the last line, `{ $quoted }`, is cut short and is left out
note-strays = messages with another prefix than the server's first lines are left out ({ $count } in all, the first on line { $line })
note-separator = { "; " }
note-past-limit = Not all is shown: { $limit }

## What a recording has lost. The unit is `line`, or `step` in a grid game.

loss-sentence = the recording { $clauses }
loss-both = { $first }; it { $second }
loss-doubt = { $unit ->
       *[line] is damaged after line { $after }: lines may be missing from there on, and later line numbers may be off
        [step] is damaged after step { $after }: steps may be missing from there on, and later step numbers may be off
    }
loss-cut-or-damaged = { $unit ->
       *[line] is cut off or damaged after line { $after }
        [step] is cut off or damaged after step { $after }
    }
loss-cut = { $unit ->
       *[line] is cut off after line { $after }
        [step] is cut off after step { $after }
    }
loss-harmless = { $unit ->
       *[line] is damaged, but none of the server's lines is missing
        [step] is damaged, but no step is missing; an image or the config may be
    }
loss-range = { $first } to { $last }
loss-more = { $count } more
loss-range-separator = { " and " }
loss-gaps = { $unit ->
       *[line] is damaged: lines { $ranges } are missing, so the game may be wrong from there on
        [step] is damaged: steps { $ranges } are missing, so the game may be wrong from there on
    }
