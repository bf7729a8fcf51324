//! Kubernetes' functions on URLs.

use std::{collections::HashMap, sync::Arc};

use kube_cel::cel::{Context, ExecutionError, ResolveResult, Value, extractors::This, objects::Opaque};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::library::failure;
use crate::check::url::Url;

/// What Go escapes in a path.
const ESCAPED: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

impl Opaque for Url {
    fn runtime_type_name(&self) -> &str {
        "kubernetes.URL"
    }
}

pub(super) fn add(context: &mut Context<'_>) {
    context.add_function("isURL", |text: Arc<String>| Url::parse(&text).is_some());
    context.add_function("url", |text: Arc<String>| -> ResolveResult {
        let url = Url::parse(&text).ok_or_else(|| failure(format!("`{text}` is no URL")))?;
        Ok(Value::Opaque(Arc::new(url)))
    });
    add_getter(context, "getScheme", |url| url.scheme.as_str().into());
    add_getter(context, "getHost", |url| url.host.as_str().into());
    add_getter(context, "getHostname", |url| url.name_and_port().0.into());
    add_getter(context, "getPort", |url| url.name_and_port().1.into());
    add_getter(context, "getEscapedPath", |url| utf8_percent_encode(&url.path, ESCAPED).to_string().into());
    add_getter(context, "getQuery", query);
}

fn add_getter(context: &mut Context<'_>, name: &str, get: fn(&Url) -> Value) {
    context.add_function(name, move |This(value): This<Value>| -> ResolveResult {
        let url = if let Value::Opaque(opaque) = &value { opaque.downcast_ref::<Url>() } else { None };
        url.map(get).ok_or(ExecutionError::NoSuchOverload)
    });
}

fn query(url: &Url) -> Value {
    let decoded = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
    let mut values: HashMap<String, Vec<String>> = HashMap::new();
    for pair in url.query.split('&').filter(|pair| !pair.is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        values.entry(decoded(key)).or_default().push(decoded(value));
    }
    values.into()
}
