PYTHON ?= python3
BIN := .venv/bin
WHISPER ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/jotkeep-tests/whisper-base
SYNAPSE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/jotkeep-tests/synapse
# The tests' homes go in memory where it has a gigabyte free, which saves a fifth of their time.
SCRATCH := $(shell df -Pk /dev/shm 2>/dev/null | awk 'NR == 2 && $$4 > 1000000 {print "TMPDIR=/dev/shm"}')
SEED ?= $(shell date +%s)

.PHONY: run voice matrix synapse test test-long test-voice test-live test-install lint bench train

run: .venv/.installed
	@$(BIN)/jotkeep run

voice: .venv/.installed-voice

matrix: .venv/.installed-matrix

# Compiled first, or under PYTHONDONTWRITEBYTECODE each process that a test starts would compile it all.
test: .venv/.installed-dev
	@$(BIN)/python -m compileall -q bot handlers heartbeat memory mind
	$(SCRATCH) $(BIN)/pytest -q -n 3

# The hypothesis tests, twenty times as long. SEED=... repeats a run; the command shows its seed.
test-long: .venv/.installed-dev
	$(BIN)/pytest -q -n 3 -m hypothesis --hypothesis-profile=long --hypothesis-seed=$(SEED)

test-voice: .venv/.installed-dev .venv/.installed-voice
	tests/voice/prepare.sh "$(WHISPER)"
	WHISPER="$(WHISPER)" $(BIN)/pytest -q tests/voice

test-live: .venv/.installed-dev
	tests/live/prepare.sh "$(SYNAPSE)"
	SYNAPSE="$(SYNAPSE)" $(BIN)/pytest -q -n 2 tests/live

synapse: .venv/.installed-dev
	@tests/live/prepare.sh "$(SYNAPSE)"
	@SYNAPSE="$(SYNAPSE)" $(BIN)/python -m tests.live.by_hand

test-install: .venv/.installed-dev
	tests/install/prepare.sh
	$(BIN)/pytest -q -rs -n 2 --dist loadfile tests/install

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.scale.forget
	$(BIN)/python -m benchmarks.editors
	$(BIN)/python -m benchmarks.prompt
	$(BIN)/python -m benchmarks.secrets
	$(BIN)/python -m benchmarks.conversations
	$(BIN)/python -m benchmarks.recall
	$(BIN)/python -m benchmarks.search
	$(BIN)/python -m benchmarks.habits
	$(BIN)/python -m benchmarks.voice
	$(BIN)/python -m benchmarks.month
	$(BIN)/python -m benchmarks.curators
	$(BIN)/python -m benchmarks.year
	$(BIN)/python -m benchmarks.runaways

# With freed memory kept, and not handed back at each step, it is a fifth faster.
train: .venv/.installed-train
	MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_MMAP_THRESHOLD_=4000000000 $(BIN)/python -m training.train

$(BIN)/python:
	@$(PYTHON) deploy/systems.py
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.installed

.venv/.installed-voice .venv/.installed-matrix .venv/.installed-train: .venv/.installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	@touch $@ .venv/.installed
