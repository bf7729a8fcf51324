//! The part of Jekyll's Liquid that guides use: variables, links, includes and two kinds of block.

use portolan_model::{Code, Diagnostic, guide::Generator};

use super::{scan::Scanner, spellings::Call};

/// The filters that only put the site's address before a path. The linker does that.
const ADDRESS_FILTERS: [&str; 4] = ["relative_url", "absolute_url", "prepend: site.baseurl", "prepend: site.url"];

/// Reads a statement that only Liquid has. Its spelling is that of plain Markdown, which GitHub Pages runs through it.
pub(super) fn statement(call: Call) -> Option<Call> {
    let (name, closes) = call.name.strip_prefix("end").map_or((&*call.name, false), |name| (name, true));
    let mut call = match name {
        "highlight" | "comment" => Call { name: name.to_owned(), closes, ..call },
        "link" => Call::new(Generator::Plain, "ref", &[("", &format!("/{}", path(&call)?))]),
        "post_url" => Call::new(Generator::Plain, "ref", &[("", &format!("/_posts/{}.md", path(&call)?))]),
        _ => return None,
    };
    call.spelling = Generator::Plain;
    Some(call)
}

fn path(call: &Call) -> Option<&str> {
    Some(call.arguments.any(&[""])?.trim_start_matches('/'))
}

/// What an output tag prints.
pub(super) enum Output<'t> {
    Text(&'t str),
    Site(&'t str),
    Page(&'t str),
}

/// Reads what stands between `{{` and `}}`, if it is known here.
pub(super) fn output(inner: &str) -> Option<Output<'_>> {
    let mut parts = inner.trim_matches('-').split('|').map(str::trim);
    let value = parts.next().filter(|_| parts.all(|filter| ADDRESS_FILTERS.contains(&filter)))?;
    match value.split_once('.') {
        _ if value.starts_with(['"', '\'']) && inner.contains('|') => {
            Some(Output::Text(value.trim_matches(['"', '\''])))
        }
        Some(("site", "baseurl" | "url")) => Some(Output::Text("")),
        Some(("site", name)) => Some(Output::Site(name)),
        Some(("page", name)) => Some(Output::Page(name)),
        _ => None,
    }
}

impl<'t> Scanner<'t, '_> {
    /// Puts the value of `output` in place of its tag, which is `written`. One with no value stays.
    pub(super) fn apply_liquid(&mut self, output: Output<'_>, written: &'t str) {
        let (value, table, name) = match output {
            Output::Text(text) => return self.output.replace(written, text),
            Output::Site(name) => (self.site_param(name), "site", name),
            Output::Page(name) => (self.param(name), "page", name),
        };
        if let Some(value) = value {
            return self.output.replace(written, &value);
        }
        let finding =
            Diagnostic::new(Code::MissingValue, self.span_of(written), format!("no value for `{table}.{name}`"));
        self.report.push(finding.with_hint(format!("set it in _config.yml, or with `--param {name}=VALUE`")));
        self.output.copy_verbatim(&[written]);
    }
}
