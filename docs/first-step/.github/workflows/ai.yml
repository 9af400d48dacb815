name: AI
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      BASELINE: ${{ github.event_name == 'push' && github.event.before || 'HEAD^1' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: npm ci
      - run: git worktree add --detach ../base "$BASELINE"
      # The commit that adds the gate has a baseline without the module.
      - run: test -f ../base/player.cjs || cp player.cjs ../base
      - run: cd ../base && if [ -f package-lock.json ]; then npm ci; fi
      - run: npx --no -- kalah-lab gate gate.toml --out gate
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: gate
          path: gate
