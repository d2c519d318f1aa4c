## What is wrong with a server. Each follows its name and a colon.

failure-unknown-host = unknown host
failure-refused = connection refused: nothing is listening on this port
failure-unreachable = cannot be reached: { $cause }
failure-no-greeting = no greeting: it accepted the connection but did not say WELCOME
failure-not-zappy = not a Zappy server: it said "{ $said }" in place of WELCOME
failure-observer-refused = it does not accept observers: it answered GRAPHIC with "{ $said }"
failure-no-map = it greeted, but does not tell the map's size
failure-unreadable-map = its map's size cannot be understood: it said "{ $said }", and not `msz WIDTH HEIGHT`
failure-closed = the server closed the connection
failure-lost = the connection was lost: the server's machine no longer answers
