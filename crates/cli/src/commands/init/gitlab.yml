# Checks the documentation on merge requests, and publishes it to GitLab Pages.
.portolan:
  image: rust:1
  variables:
    GIT_DEPTH: 0 # `history` in portolan.yaml reads tags.
    PROJECT: @FOLDER@
  cache:
    key: portolan-@VERSION@
    paths: [.portolan-bin]
  before_script:
    - cargo install portolan --version @VERSION@ --locked --root .portolan-bin

docs:
  extends: .portolan
  script: .portolan-bin/bin/portolan check "$PROJECT"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

pages:
  extends: .portolan
  script: .portolan-bin/bin/portolan build "$PROJECT" --out public --base-url "$CI_PAGES_URL"
  artifacts:
    paths: [public]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
