PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/ready

.PHONY: demo modules test test-install lint bench clean

demo: $(READY)
	$(BIN)/vkit build war-of-kingdoms -o build/war-of-kingdoms.vmod
	$(BIN)/vkit build rolling-ranch -o build/rolling-ranch.vmod
	$(BIN)/vkit build modules/starter -o build/starter.vmod
	$(BIN)/vkit build kassala -o build/kassala.vmod
	$(BIN)/vkit draw build/kassala.vmod -o build/kassala.png
	$(BIN)/vkit check examples/war-of-kingdoms/whole-game.vlog
	$(BIN)/vkit check examples/rolling-ranch/three-players.vlog
	@echo "The next two games each hold an illegal move, so vkit is right to exit with 1."
	$(BIN)/vkit check examples/war-of-kingdoms/illegal-move.vlog; test $$? -eq 1
	$(BIN)/vkit check examples/published/logs --game examples/published/game \
	  --module examples/published/plain.vmod; test $$? -eq 1
	$(BIN)/vkit replay examples/war-of-kingdoms/whole-game.vlog -o build/replay.html

# Needs the real Vassal engine. `make modules GAMES=rolling-ranch` does one game.
GAMES ?= war-of-kingdoms rolling-ranch
modules: $(READY)
	for game in $(GAMES); do $(BIN)/python -m tests.engine.ship $$game || exit 1; done

test: $(READY)
	$(BIN)/python -m pytest

test-install: $(READY)
	$(BIN)/python -m pytest -m install

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench:
	$(PYTHON) benchmarks/run.py $(ONLY)

clean:
	rm -rf .venv build dist

$(READY): pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt -e .
	touch $@
