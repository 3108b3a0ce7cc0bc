PYTHON ?= python3
UV_VERSION = 0.13.15
UV = .uv/bin/uv
BIN = .venv/bin
INSTALL = $(UV) pip install --quiet --python .venv -c requirements.lock -b requirements.lock
ADD_EXTRA = $(UV) pip install --quiet --python .venv --only-binary :all: -r pyproject.toml --extra $(1)
ADD_IF_IT_HAS_WHEELS = $(ADD_EXTRA) -c requirements.lock 2>/dev/null || $(ADD_EXTRA); \
	$(BIN)/python -c 'import importlib.util as u; exit(not u.find_spec("$(2)"))' || echo "Stillroom will run without $(3)."
# A Mac's own Python is too old, and the newest has no wheels for themes or the voice. Then uv finds or fetches one that has.
BEST_PYTHON = $$($(PYTHON) -c 'import sys; assert (3, 11) <= sys.version_info < (3, 14); print(sys.executable)' 2>/dev/null \
	|| echo '>=3.11,<3.14')
NEW_VENV = $(UV) venv --quiet --allow-existing .venv --python
# Tests start hundreds of processes, and with no cached bytecode each would compile the project again.
TOOLS = PYTHONDONTWRITEBYTECODE= PATH="$(CURDIR)/$(BIN):$(CURDIR)/.uv/bin:$$PATH"
# Temporary files in memory save the tests a tenth of their time. That needs 4 GB, from which programs may run.
IN_MEMORY = $(shell findmnt -nbo AVAIL,OPTIONS /dev/shm 2>/dev/null | awk '$$1 > 4e9 && !/noexec/ { print "TMPDIR=/dev/shm" }')
ASSETS = static/built/manifest.json
# Folders are listed too, since deleting a file changes only its folder.
ASSET_SOURCES := tools/build-assets.js $(shell find $(filter-out static/built,$(wildcard static/*)))

.SILENT:
.PHONY: run test quick platforms coverage lint format generate lock messages bench names

run: .venv/.run $(ASSETS)
	$(if $(EXTRAS),$(INSTALL) -r pyproject.toml $(addprefix --extra ,$(EXTRAS)))
	$(BIN)/python app.py $(ARGS)

test: .venv/.dev node_modules/.installed $(ASSETS)
	$(BIN)/python tools/chromium.py
	$(TOOLS) node --test 'tests/static/**/*.test.js'
	$(TOOLS) $(IN_MEMORY) pytest -n 3 $(ARGS)

# Collecting them would only load their libraries.
SLOW_FILES = $(shell grep -rlx --include '*.py' 'pytestmark = pytest.mark.slow' tests)
quick: .venv/.dev node_modules/.installed $(ASSETS)
	$(TOOLS) node --test --test-reporter dot 'tests/static/**/*.test.js'
	$(TOOLS) $(IN_MEMORY) EXAMPLES=10 pytest -n 2 -q -m 'not slow' $(addprefix --ignore ,tests/browser $(SLOW_FILES)) $(ARGS)

# Wine opens the raw disk to read its label. Under bwrap it sees no disks, and none of its processes outlives the run.
platforms: .venv/.dev $(ASSETS)
	$(TOOLS) bwrap --bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent pytest tests/platforms $(ARGS)

coverage: .venv/.dev node_modules/.installed $(ASSETS)
	$(BIN)/python tools/chromium.py
	$(TOOLS) node --test --experimental-test-coverage --test-coverage-include 'static/**' 'tests/static/**/*.test.js'
	$(TOOLS) pytest -n 3 -q -p pytest_cov $(ARGS) --cov

BENCH ?= phones answers screens rooms review reading documents redaction themes stalls large courses connections recordings years
bench: .venv/.dev node_modules/.installed $(ASSETS)
	$(BIN)/python tools/chromium.py
	$(BIN)/stillroom download-model
	$(BIN)/stillroom download-model --voice
	for name in $(BENCH); do printf '\n## %s\n\n' $$name; $(TOOLS) python -m bench.$$name || exit; done

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check --output-format concise .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/deptry .
	$(TOOLS) npx biome ci --error-on-warnings
	$(TOOLS) npx tsc --checkJs

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format --quiet .
	$(TOOLS) npx biome check --write

generate: .venv/.dev
	$(BIN)/python -m tools.generate

lock: $(UV)
	echo hatchling editables | tr ' ' '\n' | $(UV) pip compile --quiet pyproject.toml - --group dev --group training --all-extras \
		--universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" -o requirements.lock

names: .venv/.dev
	$(INSTALL) --group training
	$(BIN)/python -m tools.names.train "$(CORPORA)"

messages: .venv/.dev
	$(BIN)/python -m tools.messages $(ADD)

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv==$(UV_VERSION)

.venv/pyvenv.cfg: pyproject.toml | $(UV)
	$(NEW_VENV) "$(BEST_PYTHON)" || $(NEW_VENV) '>=3.11'

# An extra is left out, rather than stop the start, where its libraries have no wheels for this system.
.venv/.run: .venv/pyvenv.cfg requirements.lock package-lock.json
	$(INSTALL) --compile-bytecode --reinstall-package stillroom -e .
	$(call ADD_IF_IT_HAS_WHEELS,meaning,onnxruntime,suggested themes)
	$(call ADD_IF_IT_HAS_WHEELS,voice,piper,the built-in voice)
	touch $@

.venv/.dev: .venv/.run
	$(INSTALL) --compile-bytecode -e . -r pyproject.toml --all-extras --group dev
	touch $@

# Installing runs the build hook, which brings its own Node. A developer's Node does the same work in a second.
$(ASSETS): $(ASSET_SOURCES) | .venv/.run
	if [ -x $(BIN)/node ] && [ node_modules/.installed -nt package-lock.json ]; then $(BIN)/node tools/build-assets.js; \
	else $(INSTALL) --no-deps --reinstall-package stillroom -e .; fi

node_modules/.installed: package-lock.json | .venv/.dev
	$(TOOLS) npm ci
	touch $@
