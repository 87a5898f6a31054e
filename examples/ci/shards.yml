# Copy this to .github/workflows/. It shares the checks and picture tests between four machines, and joins their results.
# The repository variable PENUMBRA_REPOSITORY names Penumbra's source, as OWNER/NAME, and PENUMBRA_REF its tag or commit.
name: Shaders in shards
on: [pull_request]
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      NUMBER: ${{ matrix.shard }}
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true}
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PENUMBRA_REPOSITORY }}
          ref: ${{ vars.PENUMBRA_REF }}
          path: .penumbra
      - run: make -C .penumbra && mkdir "$RUNNER_TEMP/out"
      - run: .penumbra/build/penumbra check . --shard "$SHARD" --format sarif >"$RUNNER_TEMP/out/$NUMBER.sarif"
      - run: .penumbra/build/penumbra test . --shard "$SHARD" --format github --report "$RUNNER_TEMP/out/report"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/out
  join:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PENUMBRA_REPOSITORY }}
          ref: ${{ vars.PENUMBRA_REF }}
          path: .penumbra
      - run: make -C .penumbra
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, merge-multiple: true, path: out}
      - run: .penumbra/build/penumbra join out/report
      - run: .penumbra/build/penumbra join out/*.sarif >out/report/check.sarif
      - uses: actions/upload-artifact@v4
        with: {name: report, path: out/report}
