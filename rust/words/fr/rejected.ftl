## Why the board lacks much, when the server's lines cannot be understood.

lacking-players = les joueurs
lacking-resources = les ressources
lacking-moves = les déplacements
lacking-eggs = les œufs
rejected-quote = { $fault }.
    Ligne { $line } : { $text }
rejected-essential = Il manque { $lacking }, car les lignes { $verb } du serveur sont incompréhensibles : { $quote }
rejected-unknown = Aucun joueur n’est affiché, et beaucoup de lignes du serveur sont incompréhensibles : { $quote }
