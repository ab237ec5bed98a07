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
    permissions:
      actions: read
      contents: read
    strategy:
      fail-fast: false
      matrix:
        target: [superbot, corn, path, shipped, rules, read_superbot, read_corn, read_path, read_moving_ai, read_puzzle_file]
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && cargo install --locked cargo-fuzz
      # GitHub drops a cache after seven idle days, so a weekly job keeps its corpus as an artifact.
      - name: Restore the newest corpus
        env:
          GH_TOKEN: ${{ github.token }}
          TARGET: ${{ matrix.target }}
        run: |
          run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=corpus-$TARGET&per_page=100" --jq '
            .artifacts
            | map(select((.expired | not) and .workflow_run.head_repository_id == .workflow_run.repository_id))
            | max_by(.created_at) | .workflow_run.id // empty')
          if [ -n "$run" ]; then
            gh run download "$run" --name "corpus-$TARGET" --dir "fuzz/corpus/$TARGET"
          else
            echo "::notice::No corpus is kept for $TARGET, so it starts from the seeds."
          fi
      - id: fuzz
        run: fuzz/run ${{ matrix.target }} 1800
      - if: ${{ !cancelled() && steps.fuzz.outcome != 'skipped' }}
        uses: actions/upload-artifact@v7
        with:
          name: corpus-${{ matrix.target }}
          path: fuzz/corpus/${{ matrix.target }}
          overwrite: true
          retention-days: 30
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: fuzz/artifacts

  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo run --release -- verify --time 1800 --seed ${{ github.run_id }}

  problems:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && cargo build --release
      - run: HUNT_SECONDS=60 .ci/problems 10 && HUNT_SECONDS=60 .ci/problems --reference 10
      - run: HUNT_SECONDS=60 .ci/functions

  judges:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && cargo build --release
      - run: .ci/install target/tools packages judges
      - run: PATH=$PWD/target/tools/python/bin:$PATH .ci/judges --all

  narrow:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo run -p gridproof-mutants -- narrow

  sweep:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        sweep: [superbot --exhaustive 12, corn --exhaustive 36, path --exhaustive 16]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo run --release -- verify ${{ matrix.sweep }} --shard ${{ matrix.shard }}/4

  properties:
    runs-on: ubuntu-24.04
    env:
      GRIDPROOF_SEED: ${{ github.run_id }}
      PROPTEST_CASES: 500
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo test --test suite properties
