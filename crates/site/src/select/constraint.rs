//! Build constraints: which files are part of their package on the chosen platform.

use portolan_model::{go::GoFile, limits};

const UNIX: &str = "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris";
const OTHER_SYSTEMS: &str = "js nacl plan9 wasip1 windows zos";
const ARCHITECTURES: &str = "386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 \
    mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm";

/// The build tags that hold.
pub(super) struct Platform<'a> {
    system: &'a str,
    architecture: &'a str,
    tags: &'a [String],
}

impl<'a> Platform<'a> {
    /// linux/amd64, unless `tags` name another system or architecture.
    pub(super) fn new(tags: &'a [String]) -> Self {
        let named = |test: fn(&str) -> bool| tags.iter().map(String::as_str).find(|tag| test(tag));
        Self {
            system: named(is_system).unwrap_or("linux"),
            architecture: named(is_architecture).unwrap_or("amd64"),
            tags,
        }
    }

    /// Whether the name of `file` and its `//go:build` line allow it here.
    pub(super) fn builds(&self, file: &GoFile) -> bool {
        let stem = file.file.name().split('.').next().unwrap_or_default();
        let mut parts = stem.trim_end_matches("_test").split('_').skip(1).collect::<Vec<_>>();
        let architecture = parts.pop_if(|part| is_architecture(part));
        let system = parts.pop_if(|part| is_system(part));
        let mut expression = file.constraint.as_str();
        architecture.into_iter().chain(system).all(|tag| self.has(tag))
            && (expression.is_empty() || self.any(&mut expression, 0))
    }

    fn has(&self, tag: &str) -> bool {
        [self.system, self.architecture, "gc"].contains(&tag)
            || tag.starts_with("go1.")
            || tag == "unix" && is_among(UNIX, self.system)
            || matches!((self.system, tag), ("android", "linux") | ("ios", "darwin") | ("illumos", "solaris"))
            || self.tags.iter().any(|given| given == tag)
    }

    /// Passes `a && b || c` at the start of `rest`, and gives its value.
    fn any(&self, rest: &mut &str, depth: usize) -> bool {
        let (mut earlier, mut current) = (false, self.operand(rest, depth));
        loop {
            if eat(rest, "&&") {
                current &= self.operand(rest, depth);
            } else if eat(rest, "||") {
                (earlier, current) = (earlier || current, self.operand(rest, depth));
            } else {
                return earlier || current;
            }
        }
    }

    fn operand(&self, rest: &mut &str, depth: usize) -> bool {
        if depth < limits::NESTING && eat(rest, "!") {
            return !self.operand(rest, depth + 1);
        }
        if depth < limits::NESTING && eat(rest, "(") {
            return self.any(rest, depth + 1) & eat(rest, ")");
        }
        let text = rest.trim_start();
        let tag;
        (tag, *rest) = text.split_at(text.find([' ', '\t', '&', '|', ')']).unwrap_or(text.len()));
        self.has(tag)
    }
}

fn eat(rest: &mut &str, sign: &str) -> bool {
    rest.trim_start().strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_system(word: &str) -> bool {
    is_among(UNIX, word) || is_among(OTHER_SYSTEMS, word)
}

fn is_architecture(word: &str) -> bool {
    is_among(ARCHITECTURES, word)
}
