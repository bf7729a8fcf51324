//! Keeps the scripts of an SVG file from running.
//!
//! A browser runs them when the file is opened on its own, and never when it is drawn as an image. So a file that may
//! hold one is put inside another SVG file, as its image.

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use portolan_model::SafeHtml;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::pattern;

/// Elements that run code, or load a document that may.
const ACTIVE_ELEMENTS: [&str; 7] = ["script", "iframe", "frame", "embed", "object", "meta", "form"];

/// A file that looks like `svg` and runs nothing, unless `svg` is certain to run nothing itself.
pub fn disarmed(svg: &[u8]) -> Option<String> {
    // Other encodings could hide markup from this reader.
    let text = str::from_utf8(svg).ok().filter(|text| !text.contains(['\0', '\u{1B}']));
    if text.is_some_and(is_passive) {
        return None;
    }
    let mut wrapper = SafeHtml::default();
    wrapper.markup("<svg xmlns=\"http://www.w3.org/2000/svg\"");
    let root = text.and_then(root_element);
    let value = |name| Some(root.as_ref()?.try_get_attribute(name).ok()??.value.into_owned());
    for name in ["width", "height", "viewBox"] {
        value(name).map(|value| wrapper.attribute(name, &value));
    }
    wrapper.markup("><image width=\"100%\" height=\"100%\"");
    for (name, start) in
        ["x", "y"].into_iter().zip(value("viewBox").unwrap_or_default().replace(',', " ").split_whitespace())
    {
        wrapper.attribute(name, start);
    }
    wrapper.attribute("href", &format!("data:image/svg+xml,{}", percent_encode(svg, NON_ALPHANUMERIC)));
    Some(wrapper.markup("/></svg>\n").as_str().to_owned())
}

fn is_passive(svg: &str) -> bool {
    let mut reader = Reader::from_str(svg);
    loop {
        let is_passive = match reader.read_event() {
            Ok(Event::Eof) => return true,
            Ok(Event::Start(element) | Event::Empty(element)) => is_passive_element(&element),
            // A longer declaration could define entities and attributes.
            Ok(Event::DocType(text)) => pattern!(r#"(?-u)^svg(\s+PUBLIC(\s+"[\w\s/:.-]*"){2})?\s*$"#).is_match(&text),
            Ok(Event::Decl(text)) => text
                .encoding()
                .is_none_or(|name| name.is_ok_and(|name| ["utf-8", "iso-8859-1"].contains(&&*name.to_lowercase()))),
            Ok(Event::PI(_)) | Err(_) => false,
            Ok(_) => true,
        };
        if !is_passive {
            return false;
        }
    }
}

fn is_passive_element(element: &BytesStart<'_>) -> bool {
    let is_passive = |name: &str, value: &str| {
        let is_address = ["href", "to", "from", "by", "values", "base"].contains(&name);
        let letters = || value.replace(char::is_whitespace, "").to_lowercase();
        !name.starts_with("on") && !(is_address && (value.contains("&#") || letters().contains("javascript:")))
    };
    !ACTIVE_ELEMENTS.contains(&element.local_name().as_ref())
        && element
            .attributes()
            .all(|found| found.is_ok_and(|found| is_passive(found.key.local_name().as_ref(), &found.value)))
}

fn root_element(svg: &str) -> Option<BytesStart<'_>> {
    let mut reader = Reader::from_str(svg);
    loop {
        match reader.read_event().ok()? {
            Event::Start(element) | Event::Empty(element) => return Some(element),
            Event::Eof => return None,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_stays_as_it_is() {
        let doctype = r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/svg11.dtd">"#;
        let drawing = r#"<svg><a href="https://a.org/?b&amp;c"><text>A script &lt;script&gt;</text></a></svg>"#;
        assert_eq!(disarmed(format!("<?xml version=\"1.0\"?>{doctype}<!-- <script> -->{drawing}").as_bytes()), None);
    }

    #[test]
    fn whatever_may_run_is_wrapped() {
        for svg in [
            "<svg><x:script>a()</x:script></svg>",
            "<svg onload='a()'/>",
            "<svg><a xlink:href=' Java\tScript:a()'/></svg>",
            "<svg><a><set attributeName='href' to='&#106;avascript:a()'/></a></svg>",
            "<svg><foreignObject><iframe srcdoc='a'/></foreignObject></svg>",
            "<!DOCTYPE svg [<!ATTLIST svg onload CDATA 'a()'>]><svg/>",
            "<?xml-stylesheet href='#a' type='text/xsl'?><svg/>",
            "<?xml version='1.0' encoding='Shift_JIS'?><svg/>",
            "<\0s\0v\0g\0/\0>\0",
        ] {
            assert!(disarmed(svg.as_bytes()).is_some_and(|wrapper| !wrapper.contains("a()")), "{svg}");
        }
    }

    #[test]
    fn the_wrapper_has_the_same_size() {
        let wrapper = disarmed(br#"<svg width="2cm" viewBox="-1, 5 20 10" onload="a()"/>"#).unwrap();
        assert!(
            wrapper.contains(r#" width="2cm" viewBox="-1, 5 20 10"><image width="100%" height="100%" x="-1" y="5" "#)
        );
    }
}
