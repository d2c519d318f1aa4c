ARGS ?= demo
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)

SOURCES := Cargo.toml Cargo.lock project.godot export_presets.cfg \
	$(shell find assets godot scenes scripts rust -path rust/target -prune -o -type f -print)

all zappy_gui: dist/zappy_gui

dist/zappy_gui: $(SOURCES)
	scripts/build.sh
	scripts/export.sh

run: all
	@bash -c 'source scripts/lib.sh && need_graphics'
	dist/zappy_gui $(ARGS)

editor:
	scripts/build.sh
	@bash -c 'source scripts/lib.sh && need_graphics'
	engine=$$(scripts/import.sh) && "$$engine/godot" --editor scenes/world.tscn

test: lint all
	scripts/test.sh

lint:
	scripts/lint.sh

bench: all
	scripts/bench.sh $(PARTS)

pictures: all
	scripts/pictures.sh

install: all
	scripts/install.sh install "$(DESTDIR)" "$(PREFIX)"

uninstall:
	scripts/install.sh uninstall "$(DESTDIR)" "$(PREFIX)"

package: all
	scripts/package.sh

clean:
	rm -rf rust/target .godot

fclean: clean
	rm -rf dist zappy_gui-*.tar.gz

re: fclean
	$(MAKE) all

# Every target shares one build folder.
.NOTPARALLEL:
.PHONY: all zappy_gui run editor test lint bench pictures install uninstall package clean fclean re
