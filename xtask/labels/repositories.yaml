# What is a repository's own, for public repositories that `cargo xtask corpus --repositories FOLDER` checks.
# Model-labelled from each repository's files, before Portolan was first run on it.
#
# round       the group of ten in which it was first tried
# name        what the site's title must hold, whatever the case, spaces and punctuation
# generator   its own docs tool, if it has one
# docs        its folder of guides, if it has one
# front       the files that would be right as the front page; with none, a generated one is
# groups      the API groups of its own CRDs
# charts      the names of its own Helm charts
# changelogs  the files and folders that hold its release notes
# definitions how the names of its own OpenAPI definitions start
# go          how the import paths of its own Go packages start, where it holds copies of others' too
# withheld    the guides that are to get no page, by their folder or by the end of their path
# unread      the format of its guides, if that is not Markdown. Only a warning is expected then
# known       the faults that Portolan still has here, as the check words them
#
# From `definitions` on, the fields of the first three rounds were added after their first runs.

- repository: kubernetes-sigs/lws
  commit: 060ab4da17eea1f0865fcbd3236bb1075e2cea32
  round: 1
  name: LWS
  generator: Hugo
  docs: site/content/en
  front: [site/content/en/docs/overview/_index.md]  # where its _index.html forwards
  groups: [disaggregatedset.x-k8s.io, leaderworkerset.x-k8s.io]
  charts: [lws]

- repository: kubernetes-sigs/secrets-store-csi-driver
  commit: 0aad886f70e94a6037325f4eaba4660338dde448
  round: 1
  name: Secrets Store CSI Driver
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [secrets-store.csi.x-k8s.io]
  charts: [secrets-store-csi-driver]

- repository: kubernetes-sigs/node-feature-discovery
  commit: 76e6cc8cc0d54b8bce037098b72611ffdf66ef5a
  round: 1
  name: Node Feature Discovery
  generator: Jekyll
  docs: docs
  front: [docs/get-started/index.md, README.md]  # the README was allowed after the first run
  groups: [nfd.k8s-sigs.io]
  charts: [node-feature-discovery]

- repository: cert-manager/trust-manager
  commit: fc1b53ddc28eb24d5f7d4c6374992785f1977909
  round: 1
  name: trust-manager
  docs: docs
  front: [README.md]
  groups: [trust-manager.io, trust.cert-manager.io]
  charts: [trust-manager]

- repository: k8up-io/k8up
  commit: 80a2ae8c41243d951d68d2b97d94a2eb2d742d02
  round: 1
  name: K8up
  generator: Antora
  docs: docs/modules
  front: [docs/modules/ROOT/pages/index.adoc, README.md]
  groups: [k8up.io]
  unread: AsciiDoc
  charts: [k8up]

- repository: actions/actions-runner-controller
  commit: 2ee6b3b8e8d2781c2f2bd4f0033fbb436465c5c1
  round: 1
  name: Actions Runner Controller
  docs: docs
  front: [README.md]
  groups: [actions.github.com, actions.summerwind.dev]
  charts:
    - actions-runner-controller
    - gha-runner-scale-set
    - gha-runner-scale-set-controller
    - gha-runner-scale-set-controller-experimental
    - gha-runner-scale-set-experimental
  changelogs: [docs/releasenotes]

- repository: clastix/kamaji
  commit: ddbabd87ed0e8d7c319414383e153c46f21733a9
  round: 1
  name: Kamaji
  generator: MkDocs
  docs: docs/content
  # No front: its index is empty, and a template fills it. Corrected after the first run.
  groups: [kamaji.clastix.io]
  charts: [kamaji, kamaji-crds]

- repository: kubeflow/spark-operator
  commit: 38082f3318e9d33f3e4a940c7cf165df6e40b422
  round: 1
  name: Spark Operator
  generator: Sphinx
  docs: docs/website
  front: [docs/website/index.rst, README.md]
  groups: [sparkoperator.k8s.io]
  definitions: [spark.]
  charts: [spark-operator]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-csi/external-snapshotter
  commit: afb2f0d85e00e40cda621549d56fda11ccd3558b
  round: 1
  name: Snapshotter
  front: [README.md]
  groups: [groupsnapshot.storage.k8s.io, snapshot.storage.k8s.io]
  changelogs: [CHANGELOG]

- repository: OT-CONTAINER-KIT/redis-operator
  commit: 5dd04e17419a9a32bd0d220fc9dae5dffbf4f39a
  round: 1
  name: Redis Operator
  generator: Hugo
  docs: docs/content/en
  front: [docs/content/en/_index.html]
  groups: [redis.redis.opstreelabs.in]
  charts: [redis, redis-cluster, redis-operator, redis-replication, redis-sentinel]
  changelogs: [CHANGELOG.md]  # its guide Release History, which repeats that, was dropped after the first run

- repository: kubernetes-sigs/jobset
  commit: 08dfbdfd682714a9ab929633eca8dc95315187e7
  round: 2
  name: JobSet
  generator: Hugo
  docs: site/content/en
  front: [site/content/en/docs/overview/_index.md]  # where its _index.html forwards
  groups: [jobset.x-k8s.io]
  charts: [jobset]
  changelogs: [CHANGELOG]

- repository: cybozu-go/moco
  commit: cdfed8a97a9ced12d2994b91bfec85cbd09f9ad9
  round: 2
  name: MOCO
  generator: mdBook
  docs: docs
  front: [docs/README.md]
  groups: [moco.cybozu.com]
  withheld:
    - docs/azure-blob-storage.md
    - docs/designdoc/allow_customize_containers.md
    - docs/designdoc/clustering_stop.md
    - docs/designdoc/object_storage_type.md
    - docs/designdoc/safe_statefulset_rolling_update.md
    - docs/designdoc/support_apply_pvc_template_changes.md
    - docs/designdoc/support_reduce_volume_size.md
  charts: [moco]
  changelogs: [CHANGELOG.md, charts/moco/CHANGELOG.md]

- repository: argoproj/argo-events
  commit: 6478ece495f951dde9f183ae58fde134c52f41a5
  round: 2
  name: Argo Events
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [argoproj.io]
  definitions: [io.argoproj.]
  changelogs: [CHANGELOG.md]

- repository: FairwindsOps/rbac-manager
  commit: 14c1018f2b8e8af03b11d2e31a76b8b6835dc977
  round: 2
  name: RBAC Manager
  generator: VuePress
  docs: docs
  front: [README.md, docs/introduction.md]
  groups: [rbacmanager.reactiveops.io]

- repository: k8ssandra/k8ssandra-operator
  commit: 9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525
  round: 2
  name: K8ssandra
  generator: Hugo
  docs: docs/content/en
  front: [docs/content/en/_index.md]
  groups:
    - config.k8ssandra.io
    - control.k8ssandra.io
    - k8ssandra.io
    - medusa.k8ssandra.io
    - reaper.k8ssandra.io
    - replication.k8ssandra.io
    - stargate.k8ssandra.io
  charts: [k8ssandra-operator]
  changelogs: [CHANGELOG]

- repository: backube/volsync
  commit: 5ca54dab3f4183a335ba9722ad42d5b253f54b63
  round: 2
  name: VolSync
  generator: Sphinx
  docs: docs
  front: [docs/index.rst, README.md]
  groups: [volsync.backube]
  unread: reStructuredText
  charts: [volsync]
  changelogs: [CHANGELOG.md]

- repository: stackabletech/zookeeper-operator
  commit: 79a5f62efbcfe3e409b936a9a70a73d0c6139633
  round: 2
  name: ZooKeeper
  generator: Antora
  docs: docs/modules
  front: [docs/modules/zookeeper/pages/index.adoc, README.md]
  groups: [zookeeper.stackable.tech]
  unread: AsciiDoc
  charts: [zookeeper-operator]
  changelogs: [CHANGELOG.md]

- repository: fluent/fluent-operator
  commit: 00625bfdaf4eefc64b787ad035245e8eaa8f3a80
  round: 2
  name: Fluent Operator
  docs: docs
  front: [README.md]
  groups: [fluentbit.fluent.io, fluentd.fluent.io]
  charts: [fluent-operator, fluent-operator-fluent-bit-crds, fluent-operator-fluentd-crds]
  changelogs:
    - CHANGELOG.md
    - charts/fluent-operator/CHANGELOG.md
    - charts/fluent-operator-fluent-bit-crds/CHANGELOG.md
    - charts/fluent-operator-fluentd-crds/CHANGELOG.md

- repository: fluxcd/helm-controller
  commit: 0f61a8607a62be64638f2f912d9487e653960a6e
  round: 2
  name: Helm Controller
  docs: docs
  front: [docs/README.md, README.md]
  groups: [helm.toolkit.fluxcd.io]
  changelogs: [CHANGELOG.md]

- repository: ansible/awx-operator
  commit: 1bc342258aadff2c03135f02879e219ebfb7d943
  round: 2
  name: AWX Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [awx.ansible.com]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/kwok
  commit: 172defa550f15c9ffd4169896c32bba4770f6577
  round: 3
  name: KWOK
  generator: Hugo
  docs: site/content/en
  front: [site/content/en/_index.md]
  groups: [kwok.x-k8s.io]
  go: [sigs.k8s.io/kwok/pkg/apis/]
  charts: [kwok, metrics-usage, stage-fast]

- repository: metacontroller/metacontroller
  commit: 175eac0765b2b163286ab8f918cead566ebfa48d
  round: 3
  name: Metacontroller
  generator: mdBook
  docs: docs/src
  front: [docs/src/intro.md]
  groups: [metacontroller.k8s.io]
  charts: [metacontroller-helm]
  changelogs: [CHANGELOG.md]

- repository: aquasecurity/trivy-operator
  commit: 1006872c1463e81a40d48298145625aefef2a02f
  round: 3
  name: Trivy Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [aquasecurity.github.io]
  charts: [trivy-operator]

- repository: k8gb-io/k8gb
  commit: 382afeeaedde16fd71bda4fa6dc39babb744543d
  round: 3
  name: K8GB
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [k8gb.absa.oss, k8gb.io]
  charts: [k8gb]
  changelogs: [CHANGELOG.md]

- repository: eraser-dev/eraser
  commit: 20576a24c512feb83c26ed867353d4143717d798
  round: 3
  name: Eraser
  generator: Docusaurus
  docs: docs/docs
  front: [docs/docs/introduction.md]
  groups: [eraser.sh]
  charts: [eraser]

- repository: topolvm/topolvm
  commit: 83e3dcee2fd750e3c3f40f74faa90ced8e9676c7
  round: 3
  name: TopoLVM
  docs: docs
  front: [docs/README.md, README.md]
  groups: [topolvm.cybozu.com, topolvm.io]
  charts: [topolvm]
  changelogs: [CHANGELOG.md, charts/topolvm/CHANGELOG.md]

- repository: piraeusdatastore/piraeus-operator
  commit: 0ef32285b13b0a3cd22e0a3b7a09f3becd9cb9ec
  round: 3
  name: Piraeus Operator
  docs: docs
  front: [docs/README.md, README.md]
  groups: [piraeus.io]
  charts: [piraeus]
  changelogs: [CHANGELOG.md]

- repository: metal3-io/baremetal-operator
  commit: 02aa5059e3482f9dc3b5115c3a45cec4b000ae16
  round: 3
  name: Bare Metal Operator
  docs: docs
  front: [README.md]
  groups: [metal3.io]
  changelogs: [releasenotes]

- repository: apache/solr-operator
  commit: ed5c5c7d28a4c1189d19f581259e05385c0d4b20
  round: 3
  name: Solr Operator
  generator: Antora
  docs: docs/modules
  front: [docs/modules/ROOT/pages/index.adoc, README.md]
  groups: [solr.apache.org]
  unread: AsciiDoc
  charts: [solr, solr-operator]

- repository: chaos-mesh/chaos-mesh
  commit: 608b61e7c1b16c01a242e8ddc93c768ea77d783a
  round: 3
  name: Chaos Mesh
  front: [README.md]
  groups: [chaos-mesh.org]
  definitions: [github_com_chaos-mesh_]
  charts: [chaos-mesh]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/kro
  commit: 0302e659ede72a24c62f9faa666b0045ebf39731
  round: 4
  name: kro
  generator: Docusaurus
  docs: website/docs
  # No front: its own is a page of React. Corrected after the first run.
  groups: [internal.kro.run, kro.run]
  charts: [kro]

- repository: projectcapsule/capsule
  commit: 65a4e19e028fbbb2703b888d81f02035cf36cefa
  round: 4
  name: Capsule
  front: [README.md]
  groups: [capsule.clastix.io]
  charts: [capsule]

- repository: kube-logging/logging-operator
  commit: 51679aa50c20c8bfa2807862cef32bca4bd0cd0e
  round: 4
  name: Logging operator
  docs: docs
  front: [README.md, docs/README.md]
  groups: [logging-extensions.banzaicloud.io, logging.banzaicloud.io]
  charts: [logging-operator]

- repository: kubernetes-sigs/cluster-api-operator
  commit: 46918b657109212410b71c7e0401f63b0198406d
  round: 4
  name: Cluster API Operator
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/00_introduction.md]
  groups: [operator.cluster.x-k8s.io]
  charts: [cluster-api-operator]

- repository: spidernet-io/spiderpool
  commit: a7fbd3b2968d13952572ab95092b2caf7aa08ea9
  round: 4
  name: Spiderpool
  generator: MkDocs
  docs: docs
  front: [docs/README.md]
  groups: [spiderpool.spidernet.io]
  definitions: [""]  # those of its agent. Added after the first run
  charts: [spiderpool]
  withheld: [-zh_CN.md]  # translations. Added after the first run

- repository: dragonflydb/dragonfly-operator
  commit: b28637d78d828f80a3b3fd76acaa2dd6e3c28603
  round: 4
  name: Dragonfly
  front: [README.md]
  groups: [dragonflydb.io]
  charts: [dragonfly-operator]

- repository: kube-green/kube-green
  commit: 1045c7062173af5b204863ccd533567aa0492584
  round: 4
  name: kube-green
  front: [README.md]
  groups: [kube-green.com]
  charts: [kube-green]

- repository: flux-iac/tofu-controller
  commit: 4cb9876f84af6e2bffc611f946371e5bc5c94ff9
  round: 4
  name: Tofu Controller
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [infra.contrib.fluxcd.io]
  charts: [tofu-controller]
  changelogs: [CHANGELOG.md]

- repository: gardener/etcd-druid
  commit: 5b90b4a7dc7da4f4d35ea9905103d8b60b9f6e8e
  round: 4
  name: etcd-druid
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [druid.gardener.cloud]
  charts: [etcd-druid]

- repository: kubernetes-sigs/scheduler-plugins
  commit: 903da7df82cb8794dda8f2d510ba1156111662dd
  round: 4
  name: Scheduler Plugins
  generator: Hugo
  docs: site/content/en
  front: [site/content/en/_index.md]
  groups: [scheduling.x-k8s.io]
  charts: [scheduler-plugins]

- repository: ray-project/kuberay
  commit: feeaf72facab4881ba2b179248bb67315634e229
  round: 5
  name: KubeRay
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [ray.io]
  charts: [kuberay-apiserver, kuberay-operator, ray-cluster]
  definitions: [proto, Cluster, Env, Volume]  # all but the first were added after the first run

- repository: argoproj-labs/argocd-image-updater
  commit: de2cfec67880a232bbdfce81c985796251be242a
  round: 5
  name: Argo CD Image Updater
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [argocd-image-updater.argoproj.io]
  changelogs: [CHANGELOG.md]

- repository: kaito-project/kaito
  commit: 056b8280b1a8debf644bc6f4399e913a1f9c7e70
  round: 5
  name: KAITO
  generator: Docusaurus
  docs: website/docs
  front: [website/docs/intro.md]
  groups: [kaito.sh]
  charts: [inference, ragengine, workspace]
  definitions: [""]  # those of its two servers

- repository: grafana/k6-operator
  commit: e2c9571ac480ad7ca8ed019062ff67847d76724e
  round: 5
  name: k6 Operator
  generator: MkDocs
  docs: docs
  front: [README.md]
  groups: [k6.io]
  charts: [k6-operator]

- repository: cybozu-go/accurate
  commit: ca1815bb816ff30f4d5ed12d959749890d4bd999
  round: 5
  name: Accurate
  generator: mdBook
  docs: docs
  front: [docs/README.md]
  groups: [accurate.cybozu.com]
  charts: [accurate]

- repository: nmstate/kubernetes-nmstate
  commit: c97527555ffa917ddd89a89d35f4e4b8e33e048e
  round: 5
  name: nmstate
  generator: Hugo
  docs: docs/content
  front: [docs/content/_index.md]
  groups: [nmstate.io]

- repository: Altinity/clickhouse-operator
  commit: 50e8d0490678185f290336acbdfbf9534d60367d
  round: 5
  name: ClickHouse
  docs: docs
  front: [README.md, docs/README.md]
  groups: [clickhouse-keeper.altinity.com, clickhouse.altinity.com]
  charts: [altinity-clickhouse-operator]
  changelogs: [CHANGELOG.md, release_notes.md]

- repository: kubernetes-sigs/network-policy-api
  commit: 0eec1b0e5fa92715b4c0f4c48d3c8d2913ed2159
  round: 5
  name: Network Policy API
  generator: MkDocs
  docs: site-src
  front: [site-src/index.md]
  groups: [policy.networking.k8s.io]
  changelogs: [CHANGELOG.md, cmd/policy-assistant/CHANGELOG.md]

- repository: shipwright-io/build
  commit: 85aa6645467764349758604de3000de393eab7b6
  round: 5
  name: Build
  docs: docs
  front: [README.md, docs/README.md]
  groups: [shipwright.io]

- repository: pulumi/pulumi-kubernetes-operator
  commit: 475dbc6c9d34ccab38ba1d3b16c924dd8a1c59b1
  round: 5
  name: Pulumi Kubernetes Operator
  docs: docs
  front: [README.md]
  groups: [auto.pulumi.com, pulumi.com]
  charts: [pulumi-kubernetes-operator]
  changelogs: [CHANGELOG.md]

- repository: openkruise/kruise
  commit: 07169cfac7b9cf7800dda1b8652f850cc3184132
  round: 6
  name: Kruise
  docs: docs
  front: [README.md, docs/README.md]
  groups: [apps.kruise.io, policy.kruise.io]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/kernel-module-management
  commit: de3f8c9d5eae9cc68c0dbfaa72ba2d9c103b6494
  round: 6
  name: Kernel Module Management
  generator: MkDocs
  docs: docs/mkdocs
  front: [docs/mkdocs/index.md]
  groups: [hub.kmm.sigs.x-k8s.io, kmm.sigs.x-k8s.io]
  charts: [kmm, kmm-hub]

- repository: opensearch-project/opensearch-k8s-operator
  commit: ef6502ab27126e7a695a9983f7a3caef0532dfe7
  round: 6
  name: OpenSearch
  docs: docs
  front: [README.md]
  groups: [opensearch.opster.io, opensearch.org]
  charts: [opensearch-cluster, opensearch-operator]
  changelogs: [charts/opensearch-cluster/CHANGELOG.md, charts/opensearch-operator/CHANGELOG.md]

- repository: kubevirt/containerized-data-importer
  commit: c07cdb6fbd18976c44f65f1e4c0deae03e33e718
  round: 6
  name: Containerized Data Importer
  docs: doc
  front: [README.md]
  groups: []  # its CRDs are strings in generated Go
  definitions: [v1beta1.]

- repository: nats-io/nack
  commit: f6dad096d5d422b353a7f8408e9efb2745a51bc5
  round: 6
  name: NACK
  docs: docs
  front: [README.md]
  groups: [jetstream.nats.io]

- repository: syself/cluster-api-provider-hetzner
  commit: 1c4fe745f3bf5b22b94d4dddd6c4b3b98f6770fc
  round: 6
  name: Cluster API Provider Hetzner
  docs: docs
  front: [README.md, docs/README.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: fluid-cloudnative/fluid
  commit: a826600a43221c5b99f6185d3ce926a700c37008
  round: 6
  name: Fluid
  docs: docs/en
  front: [README.md, docs/README.md]  # the second was allowed after the first run
  groups: [data.fluid.io, workload.fluid.io]
  charts: [alluxio, efc, fluid, fluid-databackup, fluid-dataloader, fluid-datamigrate, fluid-dataprocess, jindofs, juicefs, thin, vineyard]
  changelogs: [CHANGELOG.md, charts]
  definitions: [_.]

- repository: kubernetes-sigs/security-profiles-operator
  commit: a2e4c4bdf47dc6ce6c4ad3c68ad0d1b0de9f683b
  round: 6
  name: Security Profiles Operator
  docs: doc
  front: [README.md]
  groups: [security-profiles-operator.x-k8s.io]
  charts: [security-profiles-operator]

- repository: controlplaneio-fluxcd/flux-operator
  commit: 17c6aeaddd8dacd5fbd4dd9e1bfe23a0a59df1fb
  round: 6
  name: Flux Operator
  docs: docs
  front: [README.md]
  groups: [fluxcd.controlplane.io]

- repository: kubernetes-sigs/agent-sandbox
  commit: 2fd412d55ecae90861a101a5424a75473de97c36
  round: 6
  name: Agent Sandbox
  generator: Hugo
  docs: site/content
  front: [site/content/_index.html]
  groups: [agents.x-k8s.io, extensions.agents.x-k8s.io]
  charts: [agent-sandbox]
  definitions: [""]  # those of its runtime. Added after the first run

- repository: kubernetes-sigs/karpenter
  commit: 2266468104f36373ed002241afaee2d3bbc26078
  round: 7
  name: Karpenter
  front: [README.md]
  groups: [autoscaling.x-k8s.io, karpenter.kwok.sh, karpenter.sh, test.karpenter.sh]
  charts: [karpenter]

- repository: ory/hydra-maester
  commit: 0493362896d5269d513f259580055931edca0147
  round: 7
  name: Hydra Maester
  front: [README.md]
  groups: [hydra.ory.sh]
  changelogs: [CHANGELOG.md]

- repository: bank-vaults/vault-operator
  commit: 76407678c9dc7502467916c81e5615f3be562f86
  round: 7
  name: Vault Operator
  front: [README.md]
  groups: [vault.banzaicloud.com]
  charts: [vault-operator]

- repository: k8sgpt-ai/k8sgpt-operator
  commit: 47b9b88db3d2775a1e970ce63caabb441fa62e0a
  round: 7
  name: K8sGPT
  front: [README.md]
  groups: [core.k8sgpt.ai]
  charts: [k8sgpt-operator]
  changelogs: [CHANGELOG.md]

- repository: kcp-dev/api-syncagent
  commit: 51995bd3d07174941f647ef4f66b5c09376674b6
  round: 7
  name: Sync Agent
  generator: MkDocs
  docs: docs/content
  front: [docs/content/README.md]
  groups: [syncagent.kcp.io]

- repository: jenkinsci/kubernetes-operator
  commit: ce17cbd36bde99a6bb2fcc0ec95312aebfdeb801
  round: 7
  name: Jenkins Operator
  generator: Hugo
  docs: website/content/en/docs/Getting Started/latest
  front: [website/content/en/_index.html]
  groups: [jenkins.io]
  charts: [jenkins-operator]

- repository: kubeflow/trainer
  commit: 8c0f5059bd51ec3ba6d6a6a7b2e1471de7bc13b3
  round: 7
  name: Trainer
  generator: Sphinx
  docs: docs
  front: [docs/index.rst, README.md]
  groups: [trainer.kubeflow.org]
  charts: [kubeflow-trainer]
  changelogs: [CHANGELOG]
  definitions: [trainer., config.]

- repository: openebs/lvm-localpv
  commit: f3276f4cb264e51e3b97ee2ddf9cac109d30e917
  round: 7
  name: LVM
  docs: docs
  front: [README.md]
  groups: [local.openebs.io]
  charts: [lvm-localpv]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/cluster-api-provider-ibmcloud
  commit: 290ac1e5b53a7c7008694732ed735cf42d483990
  round: 7
  name: IBM Cloud
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: minio/operator
  commit: 0ee2c254677e2173e630b07bf93b90517d8d09b9
  round: 7
  name: MinIO Operator
  docs: docs
  front: [README.md]
  groups: [minio.min.io, sts.min.io]
  charts: [operator, tenant]
  changelogs: [docs/notes]

- repository: tinkerbell/tinkerbell
  commit: 9111b51c992046ce14a9a57f612f9ef0ffb0d698
  round: 8
  name: Tinkerbell
  docs: docs
  front: [README.md]
  groups: [bmc.tinkerbell.org, tinkerbell.org]
  charts: [tinkerbell]

- repository: rabbitmq/messaging-topology-operator
  commit: e736e2df95cd2fd8027f793dfce9020f5de86c1a
  round: 8
  name: Messaging Topology
  docs: docs
  front: [README.md]
  groups: [rabbitmq.com]

- repository: 1Password/onepassword-operator
  commit: 9c3b1b940d79a8fa50051524305b506988dc8ea1
  round: 8
  name: Password
  docs: docs
  front: [README.md]
  groups: [onepassword.com]
  changelogs: [CHANGELOG.md]

- repository: Mellanox/network-operator
  commit: b06827e085c59726b699faffcc526342d4d8e395
  round: 8
  name: Network Operator
  docs: docs
  front: [README.md]
  groups: [mellanox.com]
  charts: [network-operator]

- repository: medik8s/node-healthcheck-operator
  commit: dd44432997c6edb4b577043919c4701c16524a73
  round: 8
  name: Node Healthcheck Operator
  docs: docs
  front: [README.md, docs/readme.md]
  groups: [remediation.medik8s.io]

- repository: k0sproject/k0smotron
  commit: 3897bbe645698acbe9974449bb771e949dedb77e
  round: 8
  name: k0smotron
  generator: MkDocs
  docs: docs
  front: [docs/README.md]
  groups: [bootstrap.cluster.x-k8s.io, controlplane.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io, k0smotron.io]

- repository: kubernetes-sigs/node-readiness-controller
  commit: e5ff8d103234409eed9555922465d1c38618564e
  round: 8
  name: Node Readiness Controller
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [readiness.node.x-k8s.io]
  charts: [node-readiness-controller]
  changelogs: [docs/book/src/releases.md]  # added after the first run

- repository: envoyproxy/ai-gateway
  commit: c217da8a539570ba3f6014a60c2687c29a945f1f
  round: 8
  name: Envoy AI Gateway
  generator: Docusaurus
  docs: site/docs
  front: [site/docs/index.md]
  groups: [aigateway.envoyproxy.io]
  charts: [ai-gateway-crds-helm, ai-gateway-helm]
  changelogs: [release-notes]

- repository: aenix-io/etcd-operator
  commit: 653761850c74915bf02a05819b4045b522339e09
  round: 8
  name: etcd-operator
  generator: Hugo
  docs: site/content/en
  front: [site/content/en/_index.md]
  groups: [etcd.aenix.io]
  charts: [etcd-operator]

- repository: hashicorp/hcp-terraform-operator
  commit: 6c975cbee8ff7366ab433b9d373c67ac53fbe2c9
  round: 8
  name: HCP Terraform Operator
  docs: docs
  front: [README.md]
  groups: [app.terraform.io]
  charts: [hcp-terraform-operator]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/cluster-api-provider-gcp
  commit: 5e0bb3b249cab59aa2720f03094a172fd153666b
  round: 9
  name: Cluster API Provider GCP
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [bootstrap.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]

- repository: DataDog/datadog-operator
  commit: 55db53165d173041aaf6d902fd3776d0b33bf811
  round: 9
  name: Datadog Operator
  docs: docs
  front: [README.md]
  groups: [datadoghq.com]
  charts: [datadog-mp, operator-eks-addon]
  changelogs: [marketplaces/charts/operator-eks-addon/CHANGELOG.md]

- repository: isindir/sops-secrets-operator
  commit: 2cfc1e0a663009bf1d862ab0076a010d7dc01669
  round: 9
  name: sops-secrets-operator
  docs: docs
  front: [README.md]
  groups: [isindir.github.com]
  charts: [sops-secrets-operator]

- repository: kubernetes-sigs/mcs-api
  commit: ded161af6ea9596cd9e878c61ed4f4e8d5cf8401
  round: 9
  name: API
  front: [README.md]
  groups: [multicluster.x-k8s.io]

- repository: Kuadrant/authorino
  commit: 58fecc6cdec38376fa7dba5638f1f7ecb6964cd0
  round: 9
  name: Authorino
  docs: docs
  front: [README.md, docs/README.md]
  groups: [authorino.kuadrant.io]

- repository: alexandrevilain/temporal-operator
  commit: 0b07bcd4d922265b2f1e5d5d3c55397707189c7e
  round: 9
  name: Temporal Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [temporal.io]
  charts: [temporal-operator]
  changelogs: [CHANGELOG.md]

- repository: rancher/system-upgrade-controller
  commit: d357e2302999662071e0467b96e94f31b5c470ba
  round: 9
  name: System Upgrade Controller
  docs: doc
  front: [README.md]
  groups: [upgrade.cattle.io]

- repository: kubernetes-sigs/kubetest2
  commit: bebdb6468331bb870526dd304e80f1bb3f9bc2a5
  round: 9
  name: kubetest2
  front: [README.md]
  groups: []

- repository: konpyutaika/nifikop
  commit: b7fab3d6308c2f084444e36b37a9cd692528ea0d
  round: 9
  name: NiFiKop
  generator: Docusaurus
  docs: site/docs
  groups: [nifi.konpyutaika.com]
  charts: [nifi-cluster, nifikop]
  changelogs: [CHANGELOG.md]

- repository: liqotech/liqo
  commit: 557c199cf41ad6f7ef4685c6624af1a26565d456
  round: 9
  name: Liqo
  generator: Sphinx
  docs: docs
  front: [docs/index.md]
  groups: [authentication.liqo.io, core.liqo.io, ipam.liqo.io, networking.liqo.io, offloading.liqo.io]
  charts: [liqo]
  withheld: [docs/_legacy]

- repository: kubernetes-sigs/azuredisk-csi-driver
  commit: d983d613b6dd04af5bcc886d309b8de6ea5637b6
  round: 10
  name: Azure Disk CSI Driver
  docs: docs
  front: [README.md]
  groups: []  # disk.csi.azure.com, whose source is on another branch, was dropped after the first run
  charts: [azuredisk-csi-driver]

- repository: ceph/ceph-csi-operator
  commit: 4d64273b2679a9944e51cf49f7b036fe90ba1fa2
  round: 10
  name: Ceph CSI Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [csi.ceph.io]
  charts: [ceph-csi-drivers, ceph-csi-operator]

- repository: argoproj-labs/argocd-operator
  commit: cf5d1c0236bf6419bf2e4f8fdc154a2c7b8d4d4c
  round: 10
  name: Argo CD Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [argoproj.io]

- repository: kubernetes-sigs/cluster-api-ipam-provider-in-cluster
  commit: bc27dd724e20a0543f441d55183778a73db26294
  round: 10
  name: IPAM Provider In Cluster
  front: [README.md]
  groups: [ipam.cluster.x-k8s.io]

- repository: cert-manager/approver-policy
  commit: 81ac7e0cf259c6be3fb20c14c03017880b88ef69
  round: 10
  name: approver-policy
  front: [README.md]
  groups: [policy.cert-manager.io]
  charts: [cert-manager-approver-policy]

- repository: kubernetes-sigs/dranet
  commit: f258477cbea0551b7ad239e3873a997a7a3d116b
  round: 10
  name: DRANET
  generator: Hugo
  docs: site/content
  front: [site/content/_index.md]
  groups: []
  charts: [dranet]

- repository: percona/percona-server-mongodb-operator
  commit: b15af50030bfc5558813b86b160e87fd304a409c
  round: 10
  name: MongoDB
  docs: docs
  front: [README.md]
  groups: [psmdb.percona.com]

- repository: sustainable-computing-io/kepler-operator
  commit: c18dd97e073b612d25053d840490187f27d73df3
  round: 10
  name: Kepler Operator
  docs: docs
  front: [README.md]
  groups: [kepler.system.sustainable.computing.io]
  charts: [kepler-operator]

- repository: volcano-sh/volcano
  commit: ed72c7c815a9fd547a787134676f73d42e9d049c
  round: 10
  name: Volcano
  docs: docs
  front: [README.md]
  groups: [batch.volcano.sh, bus.volcano.sh, config.volcano.sh, flow.volcano.sh, nodeinfo.volcano.sh, scheduling.volcano.sh, shard.volcano.sh, topology.volcano.sh]
  charts: [volcano]
  changelogs: [CHANGELOG.md, CHANGELOG_1.0.md]

- repository: kubeai-project/kubeai
  commit: f442a2cd620cc0c903d0d0a5145bb70fb050503b
  round: 10
  name: KubeAI
  generator: MkDocs
  docs: docs
  front: [docs/README.md]
  groups: [kubeai.org]
  charts: [kubeai, models]
  known: the definition ChatCompletionFunctionCallOption is not its own, nor are 46 more

- repository: kubernetes-sigs/cluster-api-provider-vsphere
  commit: 111a1ba9bc520513125324c90aa3a8b80321fc13
  round: 11
  name: vSphere
  docs: docs
  front: [README.md]
  groups: [infrastructure.cluster.x-k8s.io, vmware.infrastructure.cluster.x-k8s.io]

- repository: aiven/aiven-operator
  commit: f15ffef091a2ad3c6a9c531a9208af9a15a2643b
  round: 11
  name: Aiven Operator
  generator: MkDocs
  docs: docs/docs
  front: [docs/docs/index.md]
  groups: [aiven.io]
  charts: [aiven-operator, aiven-operator-crds]
  changelogs: [CHANGELOG.md, docs/docs/changelog.md]  # the copy was added after the first run

- repository: fluxcd/notification-controller
  commit: 2e46958a67f3af0e3e755a4fcaf7397d5803725e
  round: 11
  name: Notification Controller
  docs: docs
  front: [README.md, docs/README.md]
  groups: [notification.toolkit.fluxcd.io]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/kube-storage-version-migrator
  commit: 5c8923c5ff96ceb4435f66b986b5aec2dd0cbc22
  round: 11
  name: Storage Version Migrator
  front: [README.md]
  groups: [migration.k8s.io]

- repository: open-feature/open-feature-operator
  commit: 90d373fd1661c998ae22f95fb32367dcbfd2d86c
  round: 11
  name: Open Feature Operator
  docs: docs
  front: [README.md, docs/README.md]
  groups: [core.openfeature.dev]
  charts: [open-feature-operator]
  changelogs: [CHANGELOG.md, api/CHANGELOG.md]

- repository: kyverno/chainsaw
  commit: 62507786544506beada880c522e1673768b3316d
  round: 11
  name: Chainsaw
  generator: MkDocs
  docs: website/docs
  # No front: a template fills its empty index. Corrected after the first run.
  groups: [chainsaw.kyverno.io]

- repository: pingcap/tidb-operator
  commit: 42684baa3d1c8cb9c4e37e70a96372b096b99a13
  round: 11
  name: TiDB Operator
  docs: docs
  front: [README.md]
  groups: [br.pingcap.com, core.pingcap.com]
  charts: [tidb-operator]

- repository: aws/aws-application-networking-k8s
  commit: 03d6abecad555845b9a78988f7bfedf9085e0bc4
  round: 11
  name: Gateway API Controller
  generator: MkDocs
  docs: docs
  # No front: a template fills its empty index. Corrected after the first run.
  groups: [application-networking.k8s.aws]
  charts: [aws-gateway-controller-chart]

- repository: mercari/tortoise
  commit: 6aafa97ad7ba5ba80a80f492e7d7ee884c35e961
  round: 11
  name: Tortoise
  docs: docs
  front: [README.md]
  groups: [autoscaling.mercari.com]

- repository: zalando-incubator/stackset-controller
  commit: 2be936fd597cdece7c5a644a13026731c13ffe71
  round: 11
  name: StackSet Controller
  docs: docs
  front: [README.md]
  groups: [zalando.org]

- repository: kubernetes-sigs/cluster-api-addon-provider-helm
  commit: 8c581411b5c06244fd29c5143db5ccb1fc36bfb4
  round: 12
  name: Provider
  docs: docs
  front: [README.md]
  groups: [addons.cluster.x-k8s.io]
  charts: [cluster-api-addon-provider-helm]

- repository: fluxcd/image-automation-controller
  commit: d36e2ea07a3973a0e8ace7678d933a89b76f9dda
  round: 12
  name: Image Automation Controller
  docs: docs
  front: [README.md, docs/README.md]
  groups: [image.toolkit.fluxcd.io]
  changelogs: [CHANGELOG.md]

- repository: banzaicloud/koperator
  commit: 9b59b31514c84404b67238a2aed9a2a3364bf8b1
  round: 12
  name: Koperator
  docs: docs
  front: [README.md]
  groups: [kafka.banzaicloud.io]
  charts: [kafka-operator]

- repository: kubewarden/kubewarden-controller
  commit: 3460bb719b3816ddf5eb958665282c9b9ce8ee29
  round: 12
  name: Kubewarden
  docs: docs
  front: [README.md]
  groups: [policies.kubewarden.io]
  charts: [kubewarden-controller, kubewarden-crds, kubewarden-defaults]
  changelogs: [RELEASE_NOTES]

- repository: seaweedfs/seaweedfs-operator
  commit: 34425582120980930a9256808c579e57f1fdb102
  round: 12
  name: SeaweedFS Operator
  front: [README.md]
  groups: [seaweed.seaweedfs.com]
  charts: [seaweedfs-operator]

- repository: splunk/splunk-operator
  commit: 85b1dcca06d9c918a53d739b98954e969ea58904
  round: 12
  name: Splunk
  generator: Jekyll
  docs: docs
  front: [docs/README.md, docs/index.md]
  groups: [enterprise.splunk.com]
  charts: [splunk-enterprise, splunk-operator]
  changelogs: [docs/ChangeLog.md]

- repository: spinkube/spin-operator
  commit: 90d14cc7b112231e61f35bfd9abbf469acf8df68
  round: 12
  name: Spin Operator
  front: [README.md]
  groups: [core.spinkube.dev]
  charts: [spin-operator]

- repository: nginx/kubernetes-ingress
  commit: 0eb3072d14f04931824bb74c99a6566d8c108f3c
  round: 12
  name: Ingress
  docs: docs
  front: [README.md]
  groups: [appprotect.f5.com, appprotectdos.f5.com, externaldns.nginx.org, k8s.nginx.org]
  charts: [nginx-ingress]
  changelogs: [CHANGELOG.md]

- repository: cybozu-go/coil
  commit: 572041abb96a8f76feba016d2a6c9d2678baac30
  round: 12
  name: Coil
  docs: docs
  front: [README.md]
  groups: [coil.cybozu.com]
  changelogs: [CHANGELOG.md]

- repository: linode/cluster-api-provider-linode
  commit: 9d6f396142b53960b636be455172d7d698fa4f80
  round: 12
  name: Linode
  generator: mdBook
  docs: docs/src
  front: [docs/src/introduction.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: kubernetes-sigs/cluster-api-provider-kubevirt
  commit: 0eadfed9e592f570dedef259a0cd23134480853b
  round: 13
  name: Kubevirt
  docs: docs
  front: [README.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: kubernetes-sigs/secrets-store-sync-controller
  commit: 3186f13515a4cdff9b1063e64f447861d9206e6f
  round: 13
  name: Secrets Store Sync Controller
  front: [README.md]
  groups: [secret-sync.x-k8s.io]
  charts: [secrets-store-sync-controller]

- repository: cloudflare/origin-ca-issuer
  commit: 000367f88b54903a14b146f5d5e7f714a11bdca0
  round: 13
  name: Origin CA Issuer
  # No front: its README is in Org mode. Corrected after the first run.
  unread: Org
  groups: [cert-manager.k8s.cloudflare.com]
  charts: [origin-ca-issuer]

- repository: ngrok/ngrok-operator
  commit: 024dfe1845bbd2e1fc73b8e6db10a14dbf93ac8e
  round: 13
  name: ngrok
  docs: docs
  front: [README.md, docs/README.md]
  groups: [bindings.k8s.ngrok.com, ingress.k8s.ngrok.com, ngrok.k8s.ngrok.com]
  charts: [ngrok-crds, ngrok-operator]
  changelogs: [CHANGELOG.md, helm/ngrok-crds/CHANGELOG.md, helm/ngrok-operator/CHANGELOG.md]

- repository: inspektor-gadget/inspektor-gadget
  commit: aeac857bd9791c2ac5ce3e9e669be04634f385e7
  round: 13
  name: Inspektor Gadget
  docs: docs
  front: [docs/index.md]
  groups: []
  charts: [gadget]  # added after the first run

- repository: netobserv/network-observability-operator
  commit: d438271659afb8fc529020b82400647c91582a99
  round: 13
  name: Operator
  docs: docs
  front: [README.md]
  groups: [flows.netobserv.io]
  charts: [netobserv-operator]

- repository: padok-team/burrito
  commit: 26316daa581df0ca353acd5277a10d4209d5942d
  round: 13
  name: Burrito
  docs: docs
  front: [docs/index.md]
  groups: [config.terraform.padok.cloud]
  charts: [burrito]

- repository: Altinity/altinity-dashboard
  commit: 137df9241a5bf32db826e5f9334f12b97024f89f
  round: 13
  name: Altinity Dashboard
  front: [README.md]
  groups: []

- repository: perses/perses-operator
  commit: 339ac31f0dcb4dc947189daf6c1bfd693e87730e
  round: 13
  name: Perses Operator
  docs: docs
  front: [README.md]
  groups: [perses.dev]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/cluster-api-provider-digitalocean
  commit: d5a8016b3cf96bb5016e9b25e5cd1be5f5426de4
  round: 13
  name: DigitalOcean
  docs: docs
  front: [README.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: kubernetes-sigs/cluster-api-provider-cloudstack
  commit: 4ad583a24bda99f6e9d6472c2dfc42d6bc852d34
  round: 14
  name: CloudStack
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [infrastructure.cluster.x-k8s.io]
  changelogs: [releases]

- repository: grafana/rollout-operator
  commit: d8840495f4025d775f298b34ee0b2e4a82aa370e
  round: 14
  name: Rollout Operator
  docs: docs
  front: [README.md]
  groups: [rollout-operator.grafana.com]
  changelogs: [CHANGELOG.md]

- repository: movetokube/postgres-operator
  commit: d11ec0760c2421ea1f3e4ccce4484d249c1af870
  round: 14
  name: Postgres
  front: [README.md]
  groups: [db.movetokube.com]
  charts: [ext-postgres-operator]

- repository: kubeflow/mpi-operator
  commit: caa3c47fc42eb762635f78045ec0fcd1a89eb038
  round: 14
  name: MPI Operator
  front: [README.md]
  groups: [kubeflow.org]
  definitions: [v2beta1.]

- repository: telekom/das-schiff-network-operator
  commit: 604ae9eff19fcd16a97f9ea9efc2566a6a8b26e0
  round: 14
  name: Network Operator
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [network-connector.sylvaproject.org, network.t-caas.telekom.com]
  withheld: [docs/proposals]  # added after the first run

- repository: openkruise/rollouts
  commit: 9dd6279dff3549d10a26c33e9f5a537320d29d2d
  round: 14
  name: Rollouts
  docs: docs
  front: [README.md]
  groups: [rollouts.kruise.io]
  changelogs: [CHANGELOG.md]

- repository: kubefleet-dev/kubefleet
  commit: e160c1cdfdd9bf4c0234713d2b7f34e0ec95dab6
  round: 14
  name: KubeFleet
  front: [README.md]
  groups: [cluster.kubernetes-fleet.io, placement.kubefleet.dev, placement.kubernetes-fleet.io]
  charts: [hub-agent, member-agent]

- repository: hivemq/helm-charts
  commit: 1d2011f72642ef084358fa55c0aaf1e3e77da4fd
  round: 14
  name: Helm charts
  front: [README.md]
  groups: [hivemq.com]
  charts: [hivemq-edge, hivemq-operator, hivemq-platform, hivemq-platform-operator, hivemq-swarm]

- repository: kubernetes-sigs/wg-serving
  commit: 05a48e53cbb1a23a7a51ad0fc1c7d271df84974c
  round: 14
  name: wg-serving
  front: [README.md]
  groups: []

- repository: ironcore-dev/metal-operator
  commit: 7673f17bef57edec34946a47be68f7a2b0f5dfb6
  round: 14
  name: metal-operator
  generator: VitePress
  docs: docs
  front: [docs/README.md]  # its index has only front matter. Corrected after the first run
  groups: [metal.ironcore.dev]
  charts: [metal-operator]

- repository: kubernetes-sigs/cluster-api-provider-azure
  commit: 69ec3a40a818ccbc32b8ce88c84609404d8cb7a2
  round: 15
  name: Cluster API Provider Azure
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [infrastructure.cluster.x-k8s.io]
  changelogs: [CHANGELOG]

- repository: CrunchyData/postgres-operator-examples
  commit: bf03957b965ea96913d6af5f6ed61d9b4c508a94
  round: 15
  name: Examples
  front: [README.md]
  groups: []
  charts: [postgrescluster]

- repository: kubernetes-sigs/gateway-api-conformance-images
  commit: 426f3da3be8a66bdb0d205ea96892cf38404b942
  round: 15
  name: conformance images
  front: [README.md]
  groups: []

- repository: Azure/azure-workload-identity
  commit: 04d01a2fc7f5024290a38f6ccaf69561cf70455d
  round: 15
  name: Workload Identity
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: []
  charts: [workload-identity-webhook]

- repository: oracle/coherence-operator
  commit: 8b32a5a1961fbdc9b801db3f5a47a99b9b14d6bb
  round: 15
  name: Coherence Operator
  docs: docs
  front: [README.md]
  groups: []
  unread: AsciiDoc
  charts: [coherence-operator]

- repository: kubeshop/botkube
  commit: ee94e191604c3305496f3aadc2582844f7ca7d4b
  round: 15
  name: Botkube
  docs: docs
  front: [README.md]
  groups: []
  charts: [botkube]

- repository: k8snetworkplumbingwg/sriov-network-operator
  commit: 249e20012faf17b4f38057f29608bde2b21c5c9a
  round: 15
  name: SR-IOV Network Operator
  docs: doc
  front: [README.md]
  groups: [sriovnetwork.openshift.io]
  charts: [sriov-network-operator-chart]

- repository: vertica/vertica-kubernetes
  commit: 91b2c258d44e4cfaecfd6ef6dca8cbce643e60be
  round: 15
  name: Vertica
  front: [README.md]
  groups: []
  charts: [verticadb-operator]
  changelogs: [CHANGELOG.md]

- repository: kubeflow/katib
  commit: 33c8ff4e5d1814b59abd308e6819e839e9906bc2
  round: 15
  name: Katib
  docs: docs
  front: [README.md, docs/README.md]
  groups: [kubeflow.org]
  changelogs: [CHANGELOG.md]
  definitions: [v1beta1., _.v1beta1.]

- repository: stakater/IngressMonitorController
  commit: 7abea5880c729eb8662f4a9335a142216b783777
  round: 15
  name: Ingress Monitor Controller
  docs: docs
  front: [README.md]
  groups: [endpointmonitor.stakater.com]
  charts: [ingressmonitorcontroller]

- repository: kubernetes-sigs/cluster-api-provider-aws
  commit: 2cf09d78547d32975570a4b9ba5496bdfe26abeb
  round: 16
  name: Cluster API Provider AWS
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/introduction.md]
  groups: [bootstrap.cluster.x-k8s.io, controlplane.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io]

- repository: sigstore/policy-controller
  commit: f925c0c1a412910787a7f045581fa9d5ed09a20a
  round: 16
  name: Policy Controller
  docs: docs
  front: [README.md]
  groups: [policy.sigstore.dev]
  changelogs: [CHANGELOG.md]

- repository: fluxcd/image-reflector-controller
  commit: debe2aaa3a98ad3ca69e178638402a5a0feec4a6
  round: 16
  name: Image Reflector Controller
  docs: docs
  front: [README.md]
  groups: [image.toolkit.fluxcd.io]
  changelogs: [CHANGELOG.md]

- repository: kubernetes-sigs/kjob
  commit: f0b8e833491b89235b6831823306e2de4ad8a873
  round: 16
  name: kjob
  docs: docs
  front: [README.md, docs/_index.md]
  groups: [kjobctl.x-k8s.io]

- repository: redpanda-data/redpanda-operator
  commit: 0ab80199c9876c552e0007d625484a9f25f3f31a
  round: 16
  name: Redpanda Operator
  docs: docs
  front: [README.md]
  groups: [cluster.redpanda.com, redpanda.vectorized.io]
  charts: [connectors, console, operator, redpanda]
  changelogs: [charts, gotohelm/CHANGELOG.md, operator/CHANGELOG.md]

- repository: reactive-tech/kubegres
  commit: 4d08d616066b9e39b010da688e492317e369cc2c
  round: 16
  name: Kubegres
  front: [README.md]
  groups: [kubegres.reactive-tech.io]

- repository: aws/amazon-vpc-resource-controller-k8s
  commit: b8d425119bdba371202882b808f202c6073a46cc
  round: 16
  name: VPC Resource Controller
  docs: docs
  front: [README.md]
  groups: [vpcresources.k8s.aws]

- repository: Kuadrant/limitador-operator
  commit: 7472d1cfde0e941e7bb72407a7c7e9d53b764dad
  round: 16
  name: Limitador Operator
  docs: doc
  front: [README.md]
  groups: [limitador.kuadrant.io]
  charts: [limitador-operator]
  changelogs: [CHANGELOG.md]

- repository: skupperproject/skupper
  commit: 80b1ba6de37f98756e0cf0a67f3450e0c202962d
  round: 16
  name: Skupper
  docs: doc
  front: [README.md]
  groups: [skupper.io]
  charts: [network-observer, skupper-monitoring]
  definitions: [""]  # those of its observer

- repository: kubernetes-sigs/aws-iam-authenticator
  commit: 81b1daba00d194c00d3cdd8b0a0fece5ba648d4e
  round: 16
  name: AWS IAM Authenticator
  docs: docs
  front: [README.md]
  groups: [iamauthenticator.k8s.aws]

- repository: kubernetes-sigs/cluster-api-provider-nested
  commit: 4d19ac600cbb70ed9b6e1712b2cbad104f3ca115
  round: 17
  name: Nested
  docs: docs
  front: [README.md, docs/README.md]
  groups: [cluster.x-k8s.io, controlplane.cluster.x-k8s.io, infrastructure.cluster.x-k8s.io, tenancy.x-k8s.io]

- repository: carvel-dev/kapp-controller
  commit: e4b4822224f7bd06e27787a013e3c3e997beb043
  round: 17
  name: kapp-controller
  docs: docs
  front: [README.md, docs/README.md]
  groups: [internal.packaging.carvel.dev, kappctrl.k14s.io, packaging.carvel.dev]

- repository: kubevela/workflow
  commit: 5e2a5c1ecb21396555854eb5c9b80e51db858e8a
  round: 17
  name: Workflow
  front: [README.md]
  groups: [core.oam.dev]
  charts: [vela-workflow]
  known: the API group cue.oam.dev is not its own

- repository: apache/flink-kubernetes-operator
  commit: 6e9caeb48118934f4311534725196c52159eaa21
  round: 17
  name: Flink Kubernetes Operator
  generator: Hugo
  docs: docs/content
  front: [docs/content/_index.md]
  groups: [flink.apache.org]
  charts: [flink-kubernetes-operator]

- repository: kubestellar/kubeflex
  commit: 948bf5f04009d5f566221111adcbe89e53a2f9c8
  round: 17
  name: KubeFlex
  docs: docs
  front: [README.md]
  groups: [tenancy.kflex.kubestellar.org]
  charts: [kubeflex-operator]

- repository: csi-addons/kubernetes-csi-addons
  commit: d4d7fea4e749a31ebf58c8c59494f19db43ef20a
  round: 17
  name: CSI-Addons
  docs: docs
  front: [README.md]
  groups: [csiaddons.openshift.io, replication.storage.openshift.io]

- repository: ionos-cloud/cluster-api-provider-proxmox
  commit: 38e3ded9fdca2ca3b798fef1b472987c8f2d4c37
  round: 17
  name: Proxmox
  docs: docs
  front: [README.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: Dynatrace/dynatrace-operator
  commit: 70d37e5ee84d0dbac2c4bd4ab7946e91e6d65e9f
  round: 17
  name: Dynatrace Operator
  docs: doc
  front: [README.md]
  groups: [dynatrace.com]
  charts: [dynatrace-operator]

- repository: adyanth/cloudflare-operator
  commit: da0c5f0fdd2733cf3b215c7c93331195ea939114
  round: 17
  name: Cloudflare Operator
  docs: docs
  front: [README.md]
  groups: [networking.cfargotunnel.com]

- repository: kubernetes-sigs/container-object-storage-interface
  commit: ee00c2690b877f9af3733acb8d03ea2c2a4bd521
  round: 17
  name: Object Storage Interface
  generator: mdBook
  docs: docs/src
  front: [docs/src/introduction.md]
  groups: [objectstorage.k8s.io]
  changelogs: [CHANGELOG]

- repository: kubean-io/kubean
  commit: 07f3c6c1fec63baac212ee085cde25a66641aaa6
  round: 18
  name: Kubean
  generator: MkDocs
  docs: docs/en
  front: [docs/en/index.md]
  groups: [kubean.io]
  charts: [kubean]
  # The first was added after the first run. It is a symbolic link to the second, and Portolan wrongly lists each release twice.
  changelogs: [docs/en/releases, docs/overrides/releases]

- repository: hwameistor/hwameistor
  commit: e806f9f6a6a6cc9580f1d932d1fb8d4b4104fcc3
  round: 18
  name: HwameiStor
  generator: Docusaurus
  docs: docs/docs
  front: []  # corrected after the first run: its front page is a React component
  groups: [hwameistor.io]
  charts: [hwameistor]
  changelogs: [CHANGELOG.md]
  definitions: [api., v1alpha1., github_com_hwameistor_]  # the last was added after the first run

- repository: rancher/cluster-api-provider-rke2
  commit: c8a3286ad22366f17faaab9c8fefb7eb80c52221
  round: 18
  name: RKE2
  generator: mdBook
  docs: docs/book/src
  front: [docs/book/src/00_introduction.md]
  groups: [bootstrap.cluster.x-k8s.io, controlplane.cluster.x-k8s.io]

- repository: cybozu-go/cattage
  commit: 66f63d5f558f0ac77c1053c34f336ded633307d2
  round: 18
  name: Cattage
  generator: mdBook
  docs: docs
  front: [docs/README.md]
  groups: [cattage.cybozu.io]
  charts: [cattage]

- repository: gianlucam76/k8s-cleaner
  commit: 36ac7ec793e8cf14e17ba47c8a4dc2a7e971c0ce
  round: 18
  name: Cleaner
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [apps.projectsveltos.io]
  charts: [k8s-cleaner]

- repository: rabbitmq/cluster-operator
  commit: 06cda8e8e1a927a652dda20a1b169fe7667f4916
  round: 18
  name: Cluster Operator  # corrected after the first run: the repository's name is its own too
  docs: docs
  front: [README.md]
  groups: [rabbitmq.com]

- repository: k8ssandra/cass-operator
  commit: d56972905e8b67502578bdbd832a09e653fa8e16
  round: 18
  name: Cass Operator
  docs: docs
  front: [README.md]
  groups: [cassandra.datastax.com, control.k8ssandra.io]
  changelogs: [CHANGELOG.md]

- repository: topolvm/pvc-autoresizer
  commit: b19bf078b6ae148160c3c154adfe362b1f81b979
  round: 18
  name: pvc-autoresizer
  docs: docs
  front: [README.md]
  groups: []
  charts: [pvc-autoresizer]
  changelogs: [CHANGELOG.md, charts/pvc-autoresizer/CHANGELOG.md]

- repository: mittwald/kubernetes-secret-generator
  commit: 36f74dd32a3d6c02fd61363d346513ae34ec1b58
  round: 18
  name: secret
  front: [README.md]
  groups: [secretgenerator.mittwald.de]
  charts: [kubernetes-secret-generator]

- repository: koordinator-sh/koordinator
  commit: a7a1b76bbf81abd26f9c377de1f31a60dd965f6e
  round: 18
  name: Koordinator
  docs: docs
  front: [README.md]
  groups: [analysis.koordinator.sh, config.koordinator.sh, quota.koordinator.sh, scheduling.koordinator.sh, slo.koordinator.sh]
  changelogs: [CHANGELOG.md]

- repository: spidernet-io/egressgateway
  commit: 54b8f67a29e2054d280c85b912f6caf3daadc8e4
  round: 19
  name: egressgateway
  generator: MkDocs
  docs: docs
  front: [docs/README.en.md]
  groups: [egressgateway.spidernet.io]
  charts: [egressgateway]
  withheld: [.zh.md]  # translations. Added after the first run

- repository: oracle/cluster-api-provider-oci
  commit: f917d3c5c587e40990359f5f4deec581eb0b5c62
  round: 19
  name: Cluster API Provider
  generator: mdBook
  docs: docs/src
  front: [docs/src/introduction.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: kcp-dev/kcp-operator
  commit: 406169b3aec30f7a28a16ef234b0f36d8b9492de
  round: 19
  name: kcp
  generator: MkDocs
  docs: docs/content
  front: [docs/content/README.md]
  groups: [deploy.operator.kcp.io, operator.kcp.io]

- repository: kubernetes-sigs/kubebuilder-declarative-pattern
  commit: 3b10c11837111127280e862839821cffbd6e34c0
  round: 19
  name: kubebuilder-declarative-pattern
  docs: docs
  front: [README.md]
  groups: []
  changelogs: [docs/releases]
  known: the API group addons.example.org is not its own; the changelog docs/releases is missing

- repository: kubernetes-sigs/cluster-api-provider-packet
  commit: 762acd18b3c9d9cde3035a2090bfe027354ec27b
  round: 19
  name: Provider
  docs: docs
  front: [README.md]
  groups: [infrastructure.cluster.x-k8s.io]

- repository: 3scale-ops/marin3r
  commit: a7983d515107ed7b2c9ae521b798d6e3dabb2f9c
  round: 19
  name: marin3r
  docs: docs
  front: [README.md]
  groups: [marin3r.3scale.net, operator.marin3r.3scale.net]

- repository: falcosecurity/falco-operator
  commit: 13be954d18e787665f6948c8d41400337f8c9794
  round: 19
  name: Falco Operator
  docs: docs
  front: [docs/README.md]
  groups: [artifact.falcosecurity.dev, instance.falcosecurity.dev]
  charts: [falco-operator]
  changelogs: [chart/falco-operator/CHANGELOG.md]

- repository: Kuadrant/dns-operator
  commit: 57b9db50acedff236622b5529e4e8f1c515e4ec6
  round: 19
  name: DNS Operator
  docs: docs
  front: [README.md]
  groups: [kuadrant.io]
  charts: [dns-operator]

- repository: scylladb/scylla-operator
  commit: adefed4ef914e8b856a52bc638e2e61e9d3e15d6
  round: 19
  name: Operator
  docs: docs/source
  front: [docs/source/index.md]
  groups: [scylla.scylladb.com]
  charts: [scylla, scylla-manager, scylla-operator]
  changelogs: [CHANGELOG.md]

- repository: emqx/emqx-operator
  commit: 2ca6a10d73e14bdaada8ee95603ddeddf114302d
  round: 19
  name: EMQX
  docs: docs/en_US
  front: [docs/en_US/index.md]
  groups: [apps.emqx.io]
  charts: [emqx-operator]

- repository: cybozu-go/meows
  commit: 792af69c9c4720c6130413ccbf306a3bd0ddbc1c
  round: 20
  name: meows
  docs: docs
  front: [README.md]
  groups: [meows.cybozu.com]
  changelogs: [CHANGELOG.md]

- repository: pulp/pulp-operator
  commit: 7db462eba9c604afdfa94a9632a95ce02990414c
  round: 20
  name: Pulp
  generator: MkDocs
  docs: docs
  front: [README.md]
  groups: [repo-manager.pulpproject.org]
  changelogs: [CHANGES.md]

- repository: outscale/cluster-api-provider-outscale
  commit: 503aa57e4a8ecf360ca8dc234cbfaeb119ca37dc
  round: 20
  name: Outscale
  generator: mdBook
  docs: docs/src
  front: [docs/src/topics/topics.md]  # corrected after the first run
  groups: [infrastructure.cluster.x-k8s.io]
  charts: [clusterapioutscale]
  changelogs: [CHANGELOG.md]

- repository: ansible/galaxy-operator
  commit: 8abf98ada89993fd9fd8d1ced398027d098fe7de
  round: 20
  name: Galaxy
  generator: MkDocs
  docs: docs
  front: [docs/index.md]
  groups: [galaxy.ansible.com]

- repository: nutanix-cloud-native/cluster-api-runtime-extensions-nutanix
  commit: a3310a6093808c8dd9c58f5c53f5de0884263f8b
  round: 20
  name: Runtime Extensions
  generator: Hugo
  docs: docs/content
  front: [docs/content/_index.md]
  groups: [caren.nutanix.com]
  charts: [cluster-api-runtime-extensions-nutanix]
  changelogs: [CHANGELOG.md]

- repository: clusterpedia-io/clusterpedia
  commit: bece343b72527405e1a3ff86aca449e7ed9fe3d9
  round: 20
  name: Clusterpedia
  front: [README.md]
  groups: [cluster.clusterpedia.io, policy.clusterpedia.io]

- repository: pomerium/ingress-controller
  commit: e78e7568cc7ca9c893b493fdf113213563e8b781
  round: 20
  name: Ingress Controller  # corrected after the first run: the repository's name is its own too
  front: [README.md]
  groups: [gateway.pomerium.io, ingress.pomerium.io]
  changelogs: [changelog]

- repository: bpfman/bpfman-operator
  commit: fc45fa6560737b91a138a1f6b4bcce3e1f4e13ee
  round: 20
  name: bpfman
  front: [README.md]
  groups: [bpfman.io]
  changelogs: [changelogs]

- repository: armadaproject/armada-operator
  commit: 015d952803dfddf402ec22b7b770bbebbdcabe57
  round: 20
  name: armada-operator
  front: [README.md]
  groups: [core.armadaproject.io, install.armadaproject.io]
  charts: [armada-operator]

- repository: kluctl/template-controller
  commit: c6a057dea9754f10ad2a050f9b46d2dc1a09da15
  round: 20
  name: Template Controller
  docs: docs
  front: [README.md]
  groups: [templates.kluctl.io]
  charts: [template-controller]
