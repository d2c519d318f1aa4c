## Prints the engine's licence and those of its parts, which only the engine itself knows.
extends SceneTree


func _initialize() -> void:
	print(Engine.get_license_text())
	print(JSON.stringify(Engine.get_copyright_info(), "\t"))
	var licenses: Dictionary = Engine.get_license_info()
	for license: String in licenses:
		print("\n", license, "\n\n", licenses[license])
	quit()
