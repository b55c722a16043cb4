name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      # scripts/test installs a browser's system libraries only as root, which the runner's user is not.
      - name: Install Playwright's Chromium
        run: |
          scripts/install --dev
          .venv/bin/python -m playwright install --with-deps --no-shell chromium
          .venv/bin/python - >>"$GITHUB_ENV" <<'END'
          from playwright.sync_api import sync_playwright
          with sync_playwright() as playwright:
              print(f"MEALPLANNER_CHROMIUM={playwright.chromium.executable_path}")
          END
      - run: .ci/run
