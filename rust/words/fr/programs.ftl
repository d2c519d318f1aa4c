## What has become of a bot's program.

exit-status = s’est arrêté avec le code { $status }
exit-named-signal = a été tué par le signal { $signal } ({ $name })
exit-signal = a été tué par le signal { $signal }
exit-unknown = a été perdu, car le processus qui le surveillait a été tué
start-failed = impossible de lancer { $program } : { $cause }
