# yaml-language-server: $schema=portolan.schema.json
title: Portolan
description: One searchable documentation site from a Kubernetes-style repository.
footer: Portolan is licensed under Apache-2.0. The API and release pages here are those of [an example](/example/).

docs: content
discover: false

nav:
  - index.md
  - getting-started.md
  - example/index.md
  - Sources:
      - discovery.md
      - releases.md
      - upgrading.md
      - api.md
      - api-changes.md
      - helm.md
      - source.md
      - linking.md
      - examples.md
  - Writing:
      - guides/markdown.md
      - guides/directives.md
      - guides/dialects.md
      - guides/macros.md
      - guides/includes.md
      - guides/navigation.md
  - Running a site:
      - search.md
      - preview.md
      - checking.md
      - publishing.md
      - theming.md
      - moving.md
      - trust.md
  - Reference:
      - reference/commands.md
      - reference/configuration.md
      - reference/diagnostics.md
      - reference/templates.md
  - performance.md
  - architecture.md

# region example
sources:
  changelogs: [content/example/CHANGELOG.md]
  crds: [content/example/crd]
  charts: [content/example/chart]
  go: [content/example/api]
  proto: [content/example/proto]
  examples: [content/example/samples]

history:
  - content/example/history/v1.0.0
  - content/example/history/v1.1.0
  - { version: v1.2.0, from: . }
# endregion
