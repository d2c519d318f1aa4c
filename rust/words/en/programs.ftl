## What has become of a bot's program.

exit-status = exited with status { $status }
exit-named-signal = was killed by signal { $signal } ({ $name })
exit-signal = was killed by signal { $signal }
exit-unknown = was lost, because the process that kept it was killed
start-failed = cannot start { $program }: { $cause }
