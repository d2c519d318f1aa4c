## What only the page says.

no-room-for-copy = Le navigateur n’a pas de place pour une copie.
select-to-copy = Sélectionnez le texte pour le copier.
too-large = Cette partie est trop grande pour un onglet. La fenêtre de zappy_gui l’ouvre en entier.
recording-damaged = L’enregistrement de cette page est endommagé.
server-unreachable = Le serveur de la page est injoignable.
file-unreadable = { $name } est illisible.
loading = Chargement…
waiting-for-game = En attente d’une partie…
reconnecting = { $cause } Reconnexion…
another-program = Un autre programme répond à cette adresse.
list-unreadable = La liste des parties est incompréhensible.
no-webgl = Ce navigateur n’a pas WebGL2, le plateau ne peut donc pas être dessiné. Les panneaux fonctionnent. Activez l’accélération matérielle dans ses réglages, ou essayez un autre navigateur.
board-not-drawn = Impossible de dessiner le plateau : { $cause }
graphics-lost = le navigateur lui a retiré ses ressources graphiques
