name: Deep checks

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        target: [superbot, corn, path, read_superbot, read_corn, read_path, read_moving_ai]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && cargo install --locked cargo-fuzz
      - run: fuzz/run ${{ matrix.target }} 1800
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: fuzz/artifacts

  sweep:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        sweep: [superbot --exhaustive 12, corn --exhaustive 36, path --exhaustive 16]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --release -- verify ${{ matrix.sweep }} --shard ${{ matrix.shard }}/4

  properties:
    runs-on: ubuntu-24.04
    env:
      GRIDPROOF_SEED: ${{ github.run_id }}
      PROPTEST_CASES: 500
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --test suite properties
