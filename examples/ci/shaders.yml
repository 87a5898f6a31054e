# Copy this to .github/workflows/. It checks a project's shaders and pictures, and annotates the pull request.
# The repository variable PENUMBRA_REPOSITORY names Penumbra's source, as OWNER/NAME, and PENUMBRA_REF its tag or commit.
name: Shaders
on: [pull_request]
permissions:
  contents: read
jobs:
  shaders:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {lfs: true}
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PENUMBRA_REPOSITORY }}
          ref: ${{ vars.PENUMBRA_REF }}
          path: .penumbra
      - run: make -C .penumbra
      - run: .penumbra/build/penumbra check . --format github
      - run: .penumbra/build/penumbra test . --format github --report "$RUNNER_TEMP/report"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: report
          path: ${{ runner.temp }}/report
