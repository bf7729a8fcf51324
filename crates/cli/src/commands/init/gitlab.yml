# Checks the documentation on merge requests, and publishes it to GitLab Pages.
.portolan:
  image: rust:1
  variables:
    GIT_DEPTH: 0 # `history` in portolan.yaml reads tags.
    PROJECT: @FOLDER@
    PORTOLAN_GIT: @SOURCE@ # The git URL to install Portolan from.
  cache:
    key: portolan
    paths: [.portolan-bin]
  before_script:
    # Add --tag or --rev to stay with one version.
    - cargo install --locked --git "${PORTOLAN_GIT:?set it in @FILE@}" portolan --root .portolan-bin

portolan-check:
  extends: .portolan
  script: .portolan-bin/bin/portolan check "$PROJECT"@BASELINE@
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

pages:
  extends: .portolan
  script: .portolan-bin/bin/portolan build "$PROJECT" --out public --base-url "$CI_PAGES_URL"
  artifacts:
    paths: [public]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
