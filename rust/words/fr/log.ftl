## The log's panel.
