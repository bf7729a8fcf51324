//! Answers requests. A path is only ever a key into the site's list of files, and never a path on the disk.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use axum::{
    Router, extract,
    http::{HeaderValue, Method, StatusCode, header, request::Parts, uri::Authority},
    response::{IntoResponse, Response},
};
use percent_encoding::percent_decode_str;
use portolan_model::{Diagnostic, SafeHtml, source::join_path};
use portolan_site::Content;
use serde_json::json;
use tokio::sync::{oneshot, watch::Receiver};

use crate::{Settings, state::State};

/// The preview's own files. They are found at any depth, so that a page can name them without knowing its URL.
const OWN: &str = "_portolan-preview/";
const SCRIPT: &str = include_str!("../js/preview.js");
const STYLES: &str = include_str!("../js/preview.css");

pub(crate) struct Server {
    states: Receiver<State>,
    is_live: bool,
    /// Whether to refuse other sites' names, by which their pages could read a server on loopback.
    checks_host: bool,
    /// The host of `--base-url`, which a proxy may pass on.
    public_host: Option<String>,
}

impl Server {
    pub(crate) fn new(states: Receiver<State>, settings: &Settings) -> Self {
        let origin = settings.options.base_url.as_ref().and_then(|base| base.origin.as_deref());
        let authority = origin.and_then(|origin| origin.rsplit('/').next()?.parse::<Authority>().ok());
        let public_host = authority.map(|authority| authority.host().to_owned());
        Self { states, is_live: settings.watch.is_some(), checks_host: settings.host.is_loopback(), public_host }
    }

    pub(crate) fn run(self, listener: std::net::TcpListener) -> Result<()> {
        listener.set_nonblocking(true)?;
        let router = Router::new().fallback(answer).with_state(Arc::new(self));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?) })
    }

    fn is_welcome(&self, request: &Parts) -> bool {
        let authority = request.headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = authority.map(|authority| authority.host().to_ascii_lowercase()).unwrap_or_default();
        let is_local =
            host.rsplit('.').next() == Some("localhost") || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        !self.checks_host || is_local || self.public_host == Some(host)
    }

    /// Answers once browsers are due to look again, or at once for a script that has not asked before.
    async fn news(&self, request: &Parts, page: &str) -> Response {
        let seen = request.uri.query().and_then(|query| query.strip_prefix("seen=")?.parse().ok());
        let mut states = self.states.clone();
        let _ = states.wait_for(|state| Some(state.announced) != seen).await;
        let state = states.borrow().clone();
        let page = page.strip_prefix(&*percent_decode_str(state.root()).decode_utf8_lossy()).unwrap_or_default();
        let describe = |finding: &Diagnostic| {
            let Diagnostic { span, code, message, severity, hint } = finding;
            json!({"severity": severity, "code": code, "message": message, "file": span.file, "line": span.line, "hint": hint})
        };
        let findings: Vec<_> = state.findings_for(&format!("{page}index.html")).into_iter().map(describe).collect();
        let news = json!({"seen": state.announced, "site": state.site_version.to_string(), "findings": findings});
        file(StatusCode::OK, "news.json", news.to_string().into_bytes())
    }

    /// A page that is asked for just after a save is to show what was saved.
    async fn wait_for_rebuild(&self) {
        let begun = self.states.borrow().begun;
        let _ = self.states.clone().wait_for(|state| state.ended >= begun).await;
    }

    fn site_file(&self, path: &str, query: Option<&str>) -> Response {
        let state = self.states.borrow().clone();
        let page = |status, bytes| file(status, "index.html", self.with_script(bytes, &state));
        let Some(site) = &state.site else {
            return page(StatusCode::INTERNAL_SERVER_ERROR, error_page(&state.findings_for("")));
        };
        let root = percent_decode_str(state.root()).decode_utf8_lossy();
        let inside = path.strip_prefix(&*root);
        let wanted =
            inside.map(|inside| if path.ends_with('/') { format!("{inside}index.html") } else { inside.to_owned() });
        let (status, name) = match wanted {
            Some(name) if site.has(&name) || site.is_of_search(&name) => (StatusCode::OK, name),
            Some(name) if site.has(&join_path(&name, "index.html")) => {
                let folder = portolan_model::href::encode_path(portolan_model::source::last_part(path));
                return redirect(&format!("./{folder}/{}", query.map(|query| format!("?{query}")).unwrap_or_default()));
            }
            None if root.starts_with(path) => return redirect(state.root()),
            _ => (StatusCode::NOT_FOUND, "404.html".to_owned()),
        };
        match site.content(&name) {
            Ok(Some(Content::Made(bytes))) if name.ends_with(".html") => page(status, bytes.into_owned()),
            Ok(Some(Content::Made(bytes))) => file(status, &name, bytes.into_owned()),
            Ok(Some(Content::Copy(source))) => match std::fs::read(source) {
                Ok(bytes) => file(status, &name, bytes),
                Err(_) => StatusCode::NOT_FOUND.into_response(),
            },
            Ok(None) => StatusCode::NOT_FOUND.into_response(),
            Err(failure) => page(StatusCode::INTERNAL_SERVER_ERROR, error_page(&[&failure])),
        }
    }

    /// A browser moves what follows `</html>` into the body.
    fn with_script(&self, mut page: Vec<u8>, state: &State) -> Vec<u8> {
        if self.is_live {
            page.extend(
                format!("<script type=\"module\" src=\"{OWN}preview.js?site={}\"></script>\n", state.site_version)
                    .bytes(),
            );
        }
        page
    }
}

async fn answer(extract::State(server): extract::State<Arc<Server>>, request: Parts) -> Response {
    if !server.is_welcome(&request) {
        return (StatusCode::FORBIDDEN, "This preview answers only to localhost and to the host of --base-url.\n")
            .into_response();
    }
    if ![Method::GET, Method::HEAD].contains(&request.method) {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let path = percent_decode_str(request.uri.path()).decode_utf8_lossy().into_owned();
    match path.rsplit_once(OWN).filter(|_| server.is_live) {
        Some((_, name @ "preview.js")) => file(StatusCode::OK, name, SCRIPT.into()),
        Some((_, name @ "preview.css")) => file(StatusCode::OK, name, STYLES.into()),
        Some((page, "news")) => server.news(&request, page).await,
        _ => {
            server.wait_for_rebuild().await;
            let (sender, response) = oneshot::channel();
            rayon::spawn(move || _ = sender.send(server.site_file(&path, request.uri.query())));
            response.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
        }
    }
}

fn file(status: StatusCode, name: &str, bytes: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
    let headers = [
        (header::CONTENT_TYPE, kind.as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (status, headers, bytes).into_response()
}

/// A browser would remember a permanent one after the page has gone.
fn redirect(location: &str) -> Response {
    (StatusCode::FOUND, HeaderValue::from_str(location).map(|location| [(header::LOCATION, location)]).ok(), ())
        .into_response()
}

fn error_page(errors: &[&Diagnostic]) -> Vec<u8> {
    let mut html = SafeHtml::default();
    html.markup("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Errors</title>\n");
    html.markup("<link rel=\"icon\" href=\"data:,\">\n<h1>The site cannot be built</h1>\n");
    for Diagnostic { span, message, .. } in errors {
        html.markup("<p><code>")
            .text(&format!("{}:{}", span.file, span.line))
            .markup("</code> ")
            .text(message)
            .markup("</p>\n");
    }
    html.as_str().into()
}
