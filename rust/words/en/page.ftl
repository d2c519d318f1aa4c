## What only the page says.

no-room-for-copy = The browser has no room for a copy.
select-to-copy = Select the text to copy it.
too-large = This game is too large for a browser's tab. The zappy_gui window opens it whole.
recording-damaged = The recording in this page is damaged.
server-unreachable = The page's server cannot be reached.
file-unreadable = { $name } cannot be read.
loading = Loading…
waiting-for-game = Waiting for a game…
reconnecting = { $cause } Reconnecting…
another-program = Another program answers at this address.
list-unreadable = The list of games cannot be understood.
no-webgl = This browser has no WebGL2, so the board cannot be drawn. The panels still work. Switch on hardware acceleration in its settings, or try another browser.
board-not-drawn = The board cannot be drawn: { $cause }
graphics-lost = the browser has taken its graphics away
