## The autoload through which scripts/in-engine.sh starts the tests or the benchmark in an exported build.
## Their classes exist only in a library built with the engine-tests feature.
extends Node


func _ready() -> void:
	var runner: Node = ClassDB.instantiate(OS.get_environment("ZAPPY_RUNNER"))
	add_child(runner)
