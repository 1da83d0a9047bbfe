site_name: Pairwright
site_description: Proved pairings for chess, Go and any other game
theme:
  name: readthedocs
  highlightjs: false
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
      - webhooks.md
      - own-rules.md
      - other-games.md
      - top-cut.md
      - groups.md
      - deployment.md
  - Organisers:
      - organiser.md
      - console.md
      - command-line.md
      - entry-lists.md
      - rating-lists.md
      - whole-event.md
      - prizes.md
      - printing.md
      - go.md
      - simulate.md
  - Arbiters:
      - arbiter.md
      - analysis.md
      - compare.md
      - standings.md
      - ratings.md
      - engine.md
  - Reference:
      - document.md
      - model.md
      - solvers.md
      - weighted.md
      - dutch.md
      - dubov-burstein.md
      - mcmahon.md
      - opengotha.md
      - teams.md
      - schedules.md
      - trf.md
      - performance.md
      - comparison.md
      - architecture.md
