// A project with a page of every kind, and a guide with every element at an awkward size.

const LONG = "sha256:" + "0123456789abcdef".repeat(6);
const FENCE = "```";
const FILLER = "Widgets hold gears, and gears turn.\n\n".repeat(20);

const ELEMENTS = `# Every element ${LONG}

Text with **weight**, a [link](install.md), \`${LONG}\`, <kbd>Ctrl</kbd>, a note[^1] and ${LONG}.

[^1]: The note.

## Lists ${LONG}

- [x] Done
- [ ] ${LONG}
  1. Nested

> A quotation with \`code\`.

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"]
  .map((tone) => `> [!${tone}]\n> Text, a [link](install.md) and [\`code\`](install.md).\n`)
  .join("\n")}

### Code

${FENCE}yaml title="${LONG}" hl_lines="2 3"
# A comment
image: "${LONG}"
replicas: 3 # marked
${FENCE}

${FENCE}go
func Turn(gear Gear) int { return 1 }
${FENCE}

${FENCE}diff
-old
+new
${FENCE}

## Tables

| Name | Digest | Text |
|---|--:|---|
| \`--a-flag-with-hyphens\` | ${LONG} | \`${LONG}\` |

| Date | Id | Text |
|---|---|---|
| 2031-01-01 | CVE-2031-0001 | ${FILLER.replaceAll("\n", " ")} |

<table><tr><th>Raw</th><td>${LONG}</td></tr></table>

<pre>${LONG}</pre>

<img src="logo.svg" width="2000" alt="A wide picture"> ![Gone](gone.png) {{< no-such-shortcode >}}

??? note "A fold"
    Folded text.
`;

const TABS = `# Install

=== "Linux"
    Use apt.

=== "macOS"
    Use brew.

    ### Apple silicon

${FENCE}sh
echo "<a>" && ls
${FENCE}

=== "Linux"
    Start with systemd.

=== "macOS"
    Start with launchd.
`;

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.org }
spec:
  group: example.org
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Widget holds gears.
          properties:
            spec:
              type: object
              required: [gears]
              properties:
                gears: { type: integer, default: 2, description: "How many gears, as in ${LONG}." }
                aFieldWithAVeryLongNameThatNoPhoneCanShowOnOneLineOfText: { type: string }
`;

const OPENAPI = {
  swagger: "2.0",
  paths: {
    "/apis/example.org/v1/namespaces/{namespace}/sprockets/{name}": {
      get: {
        description: "read a Sprocket",
        parameters: [{ name: "pretty", in: "query", type: "string", description: "Indents the answer." }],
        "x-kubernetes-group-version-kind": { group: "example.org", version: "v1", kind: "Sprocket" },
      },
    },
  },
  definitions: {
    "org.example.v1.Sprocket": {
      properties: { tooth: { $ref: "#/definitions/org.example.v1.Tooth" } },
      "x-kubernetes-group-version-kind": [{ group: "example.org", version: "v1", kind: "Sprocket" }],
    },
    "org.example.v1.Tooth": { description: "One tooth.", properties: { width: { type: "integer" } } },
  },
};

const GO = `// Package v1 holds widgets.
package v1

// Limits of a gear.
const (
	// MostTeeth is what fits.
	MostTeeth = 64
	Digest = "${LONG}"
)

// Spare is kept in a drawer.
var Spare = Gear{}

// Gear turns.
type Gear struct {
	// Teeth bite.
	// +featureGate=ManyGears
	Teeth int
	// +featureGate=ManyGears
	TeethThatAreKeptInTheSpareDrawer int
	// +featureGate=ManyGears
	TeethThatAreOnOrderFromTheFoundry int
}

// Turn moves the next gear.
//
// Deprecated: gears turn by themselves.
func (gear *Gear) Turn(next Gear, aParameterWithAVeryLongNameThatNoPhoneCanShowOnOneLine int) error { return nil }
`;

const GO_EXAMPLE = `package v1_test

func ExampleGear() {
	fmt.Println("click")
	// Output: click
}
`;

const PROTO = `syntax = "proto3";
package widgets.v1;

// Turns gears.
service Crank {
  rpc Turn(Gear) returns (stream Gear);
}

// A gear.
message Gear {
  int32 teeth = 1;
  Metal metal = 2 [deprecated = true];
}

enum Metal {
  BRASS = 0;
}
`;

const CHANGELOG = `# Changelog

## v1.1.0 - 2024-02-01

### Added

- Gears turn faster with \`${LONG}\` ([#12](https://github.com/example/widgets/pull/12)).
- \`Widget.spec.gears\` is behind the ManyGears feature gate. (#13)
- Oil is behind the SelfOiling feature gate. (#14)
- ACTION REQUIRED: stop the gears first. (#15)
- Closed CVE-2031-0001. (#16)

### Known Issues

- Gears squeak.

### Dependencies

#### Changed

- example.org/oil: v1.0.0 → v2.0.0

## v1.0.0 - 2024-01-01

### Fixed

- Gears no longer slip.
`;

/** Sources other than guides. With these alone, a site gets a generated home page. */
export const REFERENCE = {
  "CHANGELOG.md": CHANGELOG,
  "config/crd/widgets.yaml": CRD,
  "go.mod": "module example.org/widgets\n",
  "api/v1/types.go": GO,
  "api/v1/example_test.go": GO_EXAMPLE,
  "api/gear.proto": PROTO,
  "api/swagger.json": JSON.stringify(OPENAPI),
};

export const PROJECT = {
  ...REFERENCE,
  "portolan.yaml": `title: Widgets for Very Large Clusters
description: Gears as a service.
repository: https://github.com/example/widgets
logo: docs/logo.svg
footer: Licensed under [Apache-2.0](https://www.apache.org/licenses/LICENSE-2.0).
links: [{ title: Community, url: "https://example.org/community" }]
redirects: { /old/: /long/ }
history: [archive/v1.0.0, { version: v1.1.0, from: . }]
`,
  "archive/v1.0.0/widgets.yaml": CRD.replace("default: 2", "default: 1").replace("aFieldWith", "anOldFieldWith"),
  "docs/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle cx="2" cy="2" r="2"/></svg>',
  "docs/index.md": "# Welcome\n\nSee the [changes](../CHANGELOG.md).\n",
  "docs/elements.md": ELEMENTS,
  "docs/install.md": TABS,
  "docs/long.md": `# Long\n\n${["First", "Second", "Third"].map((title) => `## ${title}\n\n${FILLER}`).join("")}`,
  "docs/tasks/deep/oil.md": "# Oil the gears\n\nOnce a year.\n",
};
