//! Jinja as the macros plugin sets it up: its variables, and Python's methods.

use std::sync::{Arc, Mutex};

use minijinja::{
    Environment, Error, ErrorKind, OutputSpan, State, UndefinedBehavior, Value,
    syntax::SyntaxConfig,
    value::{Enumerator, Kwargs, Object, Serde},
};
use portolan_model::{limits, syntax::Macros, yaml::Yaml};
use rustc_hash::FxHashSet;
use serde_json::json;

use super::Templates;
use crate::markdown::Dialect;

/// The name of the page's own template. It has no extension, so nothing is escaped as HTML.
pub(super) const PAGE: &str = "<page>";

/// The widest that a padding filter makes its text.
const WIDEST: usize = 1000;

/// A template's text, and where each part of it came from.
type Output = (String, Vec<OutputSpan>);

pub(super) struct Engine<'a> {
    environment: Environment<'a>,
    /// The tables of variables. Of two with one name, the earlier counts.
    scopes: Arc<[Value; 3]>,
}

impl<'a> Engine<'a> {
    pub(super) fn new(
        macros: &Macros,
        dialect: &Dialect,
        front_matter: &Yaml,
        templates: &'a Templates,
    ) -> Result<Self, Error> {
        let [expression, statement, comment] = macros.delimiters.clone();
        let mut environment = Environment::new();
        environment.set_syntax(
            SyntaxConfig::builder()
                .variable_delimiters(expression.0, expression.1)
                .block_delimiters(statement.0, statement.1)
                .comment_delimiters(comment.0, comment.1)
                .keep_trailing_newline(true)
                .build()?,
        );
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.set_fuel(Some(limits::MACRO_STEPS));
        environment.set_recursion_limit(limits::NESTING);
        environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
        environment.set_unknown_method_callback(python_method);
        environment.add_filter("ljust", |text: String, width: usize| format!("{text:<0$}", width.min(WIDEST)));
        environment.add_filter("rjust", |text: String, width: usize| format!("{text:>0$}", width.min(WIDEST)));
        for (name, text) in templates {
            // One that does not parse is not found, which is reported at the tag that wants it.
            _ = environment.add_template(name, text);
        }
        let meta = front_matter.to_shown_json();
        let mut config = macros.config.clone();
        config.insert("extra".into(), dialect.params.clone().into());
        let page = json!({"meta": meta, "title": meta.get("title")});
        let own = json!({"extra": dialect.params, "config": config, "page": page});
        let scopes = [Serde(&meta).into(), Serde(&dialect.params).into(), Serde(&own).into()];
        Ok(Self { environment, scopes: Arc::new(scopes) })
    }

    /// Gives the output of `template`, and the names that it asked for in vain.
    pub(super) fn render(&self, template: &str) -> (Result<Output, Error>, FxHashSet<String>) {
        let variables = Arc::new(Variables { scopes: self.scopes.clone(), missing: Mutex::default() });
        let template = self.environment.template_from_named_str(PAGE, template);
        let output = template.and_then(|page| page.render_with_spans(Value::from_dyn_object(variables.clone())));
        let mut missing = variables.missing.lock().map(|missing| missing.clone()).unwrap_or_default();
        missing.retain(|name| self.environment.globals().all(|(global, _)| global != name));
        (output, missing)
    }
}

#[derive(Debug)]
struct Variables {
    scopes: Arc<[Value; 3]>,
    missing: Mutex<FxHashSet<String>>,
}

impl Object for Variables {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let found = self.scopes.iter().find_map(|scope| scope.get_item(key).ok().filter(|value| !value.is_undefined()));
        if let (None, Ok(mut missing)) = (&found, self.missing.lock()) {
            missing.insert(key.to_string());
        }
        let is_table = |value: &Value| value.kind() == minijinja::value::ValueKind::Map;
        found.map(|value| if is_table(&value) { Value::from_object(Table(value)) } else { value })
    }
}

/// A table that can be called with one of its keys, and so stands in for a function of the project's Python.
#[derive(Debug)]
struct Table(Value);

impl Object for Table {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.get_item(key).ok().filter(|value| !value.is_undefined())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.0.try_iter().into_iter().flatten().collect())
    }

    fn call(self: &Arc<Self>, _: &mut State<'_, '_>, arguments: &[Value]) -> Result<Value, Error> {
        let key = arguments.first().cloned().unwrap_or_default();
        let lacks = || {
            Error::new(
                ErrorKind::InvalidOperation,
                format!("no value for the argument `{key}`; add it to that table of `params`"),
            )
        };
        self.get_value(&key).ok_or_else(lacks)
    }
}

/// Python lets the last argument of `split` be named.
fn python_method(state: &mut State, value: &Value, method: &str, arguments: &[Value]) -> Result<Value, Error> {
    let by_position = |argument: &Value| match Kwargs::try_from(argument.clone()) {
        Ok(named) if method == "split" => named.get::<Value>("maxsplit"),
        _ => Ok(argument.clone()),
    };
    let arguments = arguments.iter().map(by_position).collect::<Result<Vec<_>, _>>()?;
    minijinja_contrib::pycompat::unknown_method_callback(state, value, method, &arguments)
}
