# Each target runs a script of scripts/. docs/installing.md says what the targets give.

# What `make run` passes to the command.
ARGS ?= demo

# Where `make install` installs.
ifeq ($(shell id -u),0)
PREFIX ?= /usr/local
else
PREFIX ?= $(HOME)/.local
endif

# With CDPATH set, `cd` prints the folder that it enters, which would end up in a script's result.
unexport CDPATH

SOURCES := Cargo.toml Cargo.lock project.godot export_presets.cfg assets godot scenes scripts rust web

# find compares the dates in place of make, which cannot take a file name with a space in it.
CHANGED_SOURCES := $(shell find $(SOURCES) -path rust/target -prune -o -type f -newer dist/zappy_gui -print 2>/dev/null)

all zappy_gui: dist/zappy_gui

dist/zappy_gui: $(if $(CHANGED_SOURCES),sources-changed)
	scripts/page.sh
	scripts/build.sh
	scripts/export.sh

run: all
	scripts/run.sh $(ARGS)

editor:
	scripts/editor.sh

test: lint all
	scripts/test.sh

lint:
	scripts/lint.sh

bench: all
	scripts/bench.sh $(PARTS)

pictures: all
	scripts/pictures.sh

art:
	scripts/art.sh

install: all
	scripts/install.sh install "$(DESTDIR)" "$(PREFIX)"

uninstall:
	scripts/install.sh uninstall "$(DESTDIR)" "$(PREFIX)"

package: all
	scripts/package.sh

windows:
	scripts/page.sh
	scripts/windows.sh

test-windows: all windows
	scripts/test-windows.sh

# A CARGO_TARGET_DIR is left alone, since other projects may share it.
clean:
	rm -rf rust/target .godot

fclean: clean
	rm -rf dist zappy_gui-*.tar.gz zappy_gui-*.AppImage zappy_gui-*.zip

re: fclean
	$(MAKE) all

# Every target shares one build folder.
.NOTPARALLEL:
.PHONY: all zappy_gui sources-changed run editor test lint bench pictures art install uninstall package windows test-windows clean fclean re
