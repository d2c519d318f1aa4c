# L’onglet Bots, et ce que les autres panneaux disent d’un bot.

bots-none-title = Cette partie n’a pas le côté des bots
bots-how = Pour voir ce que chaque bot demande et reçoit, lancez la partie avec « zappy_gui play », ou observez un serveur avec « --tap PORT » et connectez les bots à ce port. Une page partagée ne le contient que si elle a été faite avec « --transcripts ».
bots-findings = Erreurs
bots-no-findings = Aucun bot n’a fait d’erreur.
bots-time-by-team = Emploi du temps, sur toute la partie
bots-list = Bots
bots-sent = Envois

bot-all = ‹ Tous les bots
bot-title = Son bot
bot-open = Voir sa transcription
bot-uncertain-note = Rien de ce qu’il a fait jusqu’ici ne distingue ces joueurs.
bot-queue = File
bot-queue-empty = vide
bot-queue-in-ritual = en rituel ; { $queue }
bot-queue-commands = { $count } : { $commands }
bot-look = Dernier Look
bot-never = rien encore
bot-ticks-ago =
    { $ticks ->
        [one] il y a { $ticks } tick
       *[other] il y a { $ticks } ticks
    }
bot-look-unchanged = { $age }, encore vrai
bot-look-changed =
    { $age }, { $tiles ->
        [one] 1 case changée
       *[other] { $tiles } cases changées
    }
bot-look-on-board = Look, { $age }
bot-seen-change = { $thing } : { $seen }, puis { $now }
bot-players = joueur
bot-eggs = œuf
bot-heard = Entendu
bot-heard-from = K = { $direction } ({ $meaning }) : { $text }
bot-sender = Émis par
bot-sender-on = { $who } en { $tile }, { $age }
bot-note = Sa note
bot-time = Son emploi du temps jusqu’ici
bot-share = { $percent } %
bot-no-findings = Il n’a fait aucune erreur.
bot-why-refused = Pourquoi son premier rituel a été refusé
bot-waited = (ticks d’attente : { $ticks })
bot-waiting = en attente
bot-no-match = Aucune ligne ne correspond.

refusal-title = Rituel refusé pour le niveau { $level }
refusal-at = Refusé à { $time }
refusal-there = Présent
refusal-no-player = Cause inconnue : le joueur de ce bot est incertain, donc sa case aussi.
marker-refused-ritual = { $who } se voit refuser un rituel
