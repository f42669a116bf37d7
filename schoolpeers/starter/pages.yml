# Builds the public site, audits it and deploys it to GitHub Pages.
#
# Once: under Settings > Pages, set the source to "GitHub Actions". In a repository that holds only
# data, also set the Actions variable SCHOOLPEERS_URL to the git address of schoolpeers, with the
# tag or commit to use: https://github.com/OWNER/schoolpeers@TAG
#
# Never add --draft here. Pages, artifacts and logs can be read by more people than your editors.
name: Publish

# Going live is a deliberate step: Actions > Publish > Run workflow.
on:
  workflow_dispatch:
    inputs:
      data:
        description: The data folder. Leave blank for the variable DATA_FOLDER, or else the top of the repository.
        type: string
      forget_holds:
        description: Publish even if checkpoint.toml has lost holds that the live site had.
        type: boolean

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    env:
      DATA: ${{ inputs.data || vars.DATA_FOLDER || '.' }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Find the data
        run: |
          if [ ! -f "$DATA/dataset.toml" ]; then
            echo "::error::There is no dataset.toml in '$DATA'. Name the data folder when you run the workflow, or in the variable DATA_FOLDER."
            exit 1
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install schoolpeers
        env:
          SOURCE: ${{ vars.SCHOOLPEERS_URL }}
        run: |
          if [ -n "$SOURCE" ]; then
            pip install "schoolpeers[locked] @ git+${SOURCE#git+}"
          elif [ -f schoolpeers/cli.py ]; then
            pip install ".[locked]"
          else
            echo "::error::Set the variable SCHOOLPEERS_URL to the git address of schoolpeers, under Settings > Secrets and variables > Actions > Variables."
            exit 1
          fi
      - id: pages
        uses: actions/configure-pages@v6
      # A build reads the last site's record, to notice a hold that checkpoint.toml has lost.
      - name: Fetch the live site's record
        if: ${{ !inputs.forget_holds }}
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          mkdir -p site/corrections && cd site
          record=corrections/record.json
          status=$(curl --silent --show-error --location --output $record --write-out '%{http_code}' "$BASE_URL/$record")
          if [ "$status" != 200 ] && [ "$status" != 404 ]; then
            echo "::error::The live site answered $status, so its holds could not be checked. Try again, or tick the box."
            exit 1
          fi
          # This marks the folder as a build's own, which the next build may replace.
          { echo public; sha256sum $record; } > .schoolpeers
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: schoolpeers --data "$DATA" --out site --base-url "$BASE_URL"
      - name: Audit
        run: schoolpeers audit site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
