# Checks the documentation on merge requests, and publishes it to GitLab Pages.
.portolan:
  image: rust:1
  variables:
    GIT_DEPTH: 0 # `--since`, `versions` and `history` read other commits.
    PROJECT: @FOLDER@
?git    PORTOLAN_GIT: @SOURCE@ # The git URL to install Portolan from.
?archive    PORTOLAN_ARCHIVE: @SOURCE@
?archive    PORTOLAN_SHA256: @CHECKSUM@
?releases    RELEASES: @RELEASES@
?git  cache:
?git    key: portolan
?git    paths: [.portolan-bin]
  before_script:
?git    # Add --tag or --rev to stay with one version.
?git    - cargo install --locked --git "${PORTOLAN_GIT:?set it in @FILE@}" portolan --root .portolan-bin
?archive    - mkdir -p .portolan-bin/bin
?archive    - curl --fail --silent --show-error --location --output .portolan-bin/archive.tar.gz "$PORTOLAN_ARCHIVE"
?archive    - echo "$PORTOLAN_SHA256  .portolan-bin/archive.tar.gz" | sha256sum --check
?archive    - tar -xzf .portolan-bin/archive.tar.gz --strip-components 1 -C .portolan-bin/bin
    - export PATH="$PWD/.portolan-bin/bin:$PATH"
?releases    - |
?releases      page=0 list=
?releases      while [ "$list" != "[]" ]; do
?releases        page=$((page + 1))
?releases        list=$(curl --fail --silent --show-error --header "JOB-TOKEN: $CI_JOB_TOKEN" \
?releases          "$CI_API_V4_URL/projects/$CI_PROJECT_ID/releases?per_page=100&page=$page")
?releases        printf '%s\n' "$list"
?releases      done > "$PROJECT/$RELEASES"

portolan-check:
  extends: .portolan
  stage: @CHECK_STAGE@
  script:
    - portolan check "$PROJECT" --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --format markdown > .portolan-bin/summary.md || [ $? = 1 ]
    - portolan check "$PROJECT" --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    expose_as: Documentation
    paths: [.portolan-bin/summary.md]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

pages:
  extends: .portolan
  stage: @PUBLISH_STAGE@
  script:
    - portolan build "$PROJECT" --out public --base-url "$CI_PAGES_URL"
  artifacts:
    paths: [public]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
