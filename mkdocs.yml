site_name: Pairwright
site_description: Proved pairings for chess, Go and any other game
theme:
  name: readthedocs
  highlightjs: false
extra_css:
  - site.css
plugins:
  - search
markdown_extensions:
  - toc:
      permalink: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Start here: index.md
  - App developers:
      - developer.md
      - http.md
      - events.md
      - clients.md
      - own-rules.md
      - other-games.md
      - deployment.md
  - Organisers:
      - organiser.md
      - console.md
      - command-line.md
      - entry-lists.md
      - top-cut.md
      - prizes.md
      - printing.md
      - go.md
      - simulate.md
  - Arbiters:
      - arbiter.md
      - compare.md
      - analysis.md
      - standings.md
      - ratings.md
      - engine.md
  - Reference:
      - document.md
      - model.md
      - solvers.md
      - weighted.md
      - dutch.md
      - mcmahon.md
      - teams.md
      - schedules.md
      - trf.md
      - performance.md
      - comparison.md
      - architecture.md
