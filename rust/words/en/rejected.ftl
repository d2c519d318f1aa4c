## Why the board lacks much, when the server's lines cannot be understood.

lacking-players = Players
lacking-resources = Resources
lacking-moves = Moves
lacking-eggs = Eggs
rejected-quote = { $fault }.
    Line { $line }: { $text }
rejected-essential = { $lacking } are missing, because the server's { $verb } lines cannot be understood: { $quote }
rejected-unknown = No player is shown, and many of the server's lines cannot be understood: { $quote }
