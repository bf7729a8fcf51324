//! The phrases by which a text tells that an upgrade can hurt. [`crate::changelog::phrases`] says how to read them.
//!
//! `cargo xtask actions` measures these tables. Change them only for the labels of its tuning part.

/// Words that stand for each other in a phrase, each set under its name.
pub(super) const SETS: &[(&str, &str)] = &[
    ("$reader", "you|youll|user|users|administrators|admins|operators|anyone|authors|consumers|installations"),
    ("$is", "is|are|was|were|been"),
    ("$remove", "remove|removed|removes|removing|drop|dropped|drops|dropping"),
    ("$change", "change|changed|changes|switch|switched|switches|increase|increased|reduce|reduced|lower|lowered"),
    ("$move", "move|moved|moves|migrate|migrated|migrates"),
    ("$behaviour", "behavior|behaviour|behaviors|behaviours"),
    ("$refuse", "reject|rejects|rejected|forbid|forbids|forbidden|disallow|disallows|disallowed"),
    // What users rely on, as opposed to the code behind it.
    (
        "$surface",
        "support|deprecated|legacy|api|apis|crd|crds|field|fields|flag|flags|option|options|argument|arguments|\
         parameter|parameters|setting|settings|metric|metrics|label|annotation|annotations|endpoint|endpoints|\
         command|commands|gate|gates|variable|variables|permission|permissions|port|ports|fallback|name|names",
    ),
];

/// The text tells those who upgrade to do something, or says outright that it breaks.
pub(super) const WARNINGS: &[&str] = &[
    "before|after|when|prior ~ upgrading",
    "before|prior ~ upgrade",
    "before updating to",
    "not|dont upgrade",
    "^to upgrade",
    "recommend|recommended|advise|advised|requires|required ~ upgrade|upgrading|skip|skipping",
    "upgrade|upgrading|update|migration note|notes|notice",
    "$reader … must",
    "$reader … need to|update",
    "$reader ~ have|required to",
    "$reader … should ~ update|set|check|review|ensure|remove|verify|adjust|delete|upgrade",
    "if you|youre|your … update|migrate|switch|delete|adjust",
    "please ~ update|ensure|sure|upgrade",
    "must|needs|need|you ~ manually",
    "require|requires … users|you ~ to",
    "breaking change|changes",
    "will|may|might|could ~ break",
    "backward|backwards incompatible",
    "not backward|backwards compatible",
    "keep|restore|retain|preserve|revert|get ~ previous|old|former ~ $behaviour",
];

/// Something that users may rely on is gone.
pub(super) const REMOVALS: &[&str] = &[
    "$is removed|dropped",
    "$is now|finally|also|completely|fully|permanently removed|dropped",
    "deprecated and removed",
    "^$remove … $surface",
    "^removed|dropped ~ CODE",
    "$remove ~ support",
    "removal of ~ $surface",
    "no longer ~ supported|supports|support|available|served|serve|serves|accepted|accepts|allowed|allows|works|work",
    "no longer ~ built|published|provided|shipped|bundled|included|exposed|exposes|honored|honoured|recognized|valid",
    "no longer ~ use|uses|set|sets|have|has|disabled|compatible|possible|able",
    "not|isnt|arent|doesnt … supported|support|available|bundled|work|allowed|served|default … anymore",
    "^retire|retired|discontinue|discontinued ~ $surface",
    "$is discontinued|retired|gone",
    "stop|stops|stopped supporting|publishing|serving|shipping|building|providing",
    "end of support",
    "becomes|now ~ no op",
    "now locked",
];

/// Something that users may rely on has another name, another default or a stricter rule.
pub(super) const CHANGES: &[&str] = &[
    "renamed",
    "rename|renames … $surface",
    "$surface ~ $is replaced with|by",
    "^$change … name|field|format|label to",
    "$move … from CODE|NAME to CODE|NAME",
    "$move … endpoint|endpoints|port to",
    "endpoint|endpoints ~ moved",
    "api from CODE|NAME to CODE|NAME",
    "$change ~ default|defaults",
    "default|defaults … changed|switched|increased|reduced",
    "default ~ is|are now",
    "now … default",
    "now defaults",
    "new default",
    "as ~ default",
    "make|makes|made|becomes|became … the default",
    "from this … the default",
    "^make|enable|enables|disable|disables … default",
    "^$change ~ $behaviour",
    "changed|changes ~ $behaviour",
    "$behaviour change|changes",
    "$behaviour ~ changed",
    "has|have changed",
    "now ~ required|requires|require|mandatory|immutable|must",
    "now ~ $refuse",
    "to|and reject",
    "$is|be rejected at|by",
    "^dont allow",
    "^restrict|restricts|restricted",
    "and restrict|restricts",
    "now ~ enforce|enforces|enforced",
    "from now on",
    "changed … by default",
    "move|moved ~ endpoints|endpoint|port|ports to",
    "$move … $surface|rbac from ~ CODE|NAME to",
    "^requires kubernetes|k8s",
    "minimum ~ version … now|raised|bumped|increased",
    "raise|raised|bump|bumped|increase|increased ~ minimum",
    "support|supports only … newer|later",
    "not compatible",
    "will … on|upon|during ~ upgrade",
];

/// A sentence with one of these is about a fault, or about what does not break, whatever else it says.
pub(super) const HARMLESS: &[&str] = &[
    "^fix|fixed|fixes|prevent|prevents|prevented|avoid|avoids|resolve|resolved|revert|reverted|previously|restore",
    "bug|issue|regression where|that|which",
    "no|not|non|without|avoid|avoids ~ breaking|break",
    "no|not|dont|longer|without|removes|removing ~ need",
    "not required|needed anymore",
    "any|subsequent|future|potential breaking",
    "need to enable",
    "^to upgrade … consult|see|refer",
];

/// Such a sentence removes or changes nothing that users rely on, though it may still warn them.
pub(super) const INTERNAL: &[&str] = &[
    "$remove ~ unused|dead|unnecessary|unneeded|redundant|duplicate|duplicated|stale|obsolete|dependency|need",
    // A feature gate that is promoted is on by default, as was announced when it came.
    "promote|promoted|promotes|graduate|graduated|graduates|moves … beta|ga|stable",
    "default ~ version|versions … NUMBER",
    "can|could ~ be",
    // What the software removes as it runs.
    "$is ~ removed|dropped when|once|if|after|by",
    "when|once|if|after ~ ~ $is removed|dropped",
];

/// What opens a note that is about the project's own workshop or its docs.
pub(super) const WORKSHOP: &[&str] = &["^doc|docs|documentation|test|tests|testing|e2e|ci|refactor"];

/// The text thanks people or leads elsewhere, so it is no part of the list before it.
pub(super) const COURTESIES: &[&str] = &["^thanks|thank", "contributions from", "^full changelog"];

/// What stands before the `ID` of a vulnerability that is only named.
pub(super) const NOT_A_FIX: &[&str] = &[
    "same ~ as ~ ID",
    "similar|akin|analogous|comparable|compared to|with ~ ID",
    "like|unlike|cf|resembles|reminiscent ~ ID",
    "not|never|isnt|arent|doesnt ~ affected|vulnerable|impacted|exploitable|fix|fixed|address … ID",
    "unaffected … ID",
    "introduced|caused by|in|with ~ fix|fixes|mitigation|patch ~ ID",
    "suppress|suppressed|ignore|ignored ~ ID",
];

/// What stands after it.
pub(super) const NOT_A_FAULT: &[&str] = &["ID does|do not affect|apply", "ID is|are|remains ~ unfixed|unpatched|open"];

/// A part of the project has a newer version.
pub(super) const BUMPS: &[&str] = &["^bump|bumped|upgrade|upgraded … to NUMBER", "^update|updated ~ to NUMBER"];
