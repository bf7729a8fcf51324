image:
  # -- Where the controller's image is kept.
  repository: registry.example.com/harbor
  # -- The image's tag.
  # @default -- the chart's `appVersion`
  tag: ""

# -- How many controllers run. One leads, and the others stand by.
replicas: 2

# -- Labels that a node must have to run the controller.
nodeSelector: {}
#   example.com/coast: north
