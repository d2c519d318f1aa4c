## What is written on the board.
