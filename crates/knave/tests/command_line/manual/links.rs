//! Each link leads to a file, and to a heading if it names one.

use super::{pages, read, root};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::HashMap;
use std::path::Path;

fn targets(text: &str) -> impl Iterator<Item = String> {
    Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    })
}

/// The anchors that GitHub gives to the headings.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut words, mut uses) = (Vec::new(), String::new(), HashMap::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = words.to_lowercase().replace(' ', "-");
                anchor.retain(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
                let earlier = *uses.entry(anchor.clone()).and_modify(|it| *it += 1).or_insert(0);
                anchors.push(if earlier == 0 { anchor } else { format!("{anchor}-{earlier}") });
            }
            _ => {}
        }
    }
    anchors
}

fn broken_links(folder: &Path, text: &str) -> Vec<String> {
    let own = anchors(text);
    let resolves = |target: &str| match target.split_once('#') {
        _ if target.contains("://") => true,
        None => folder.join(target).exists(),
        Some(("", anchor)) => own.iter().any(|it| it == anchor),
        Some((file, anchor)) => {
            let path = folder.join(file);
            path.is_file() && anchors(&read(&path)).iter().any(|it| it == anchor)
        }
    };
    targets(text).filter(|target| !resolves(target)).collect()
}

#[test]
fn every_link_resolves() {
    let mut faults = String::new();
    for page in pages(&["", "docs", "bench", "bench/clpfd", "fuzz"]) {
        for link in broken_links(page.parent().unwrap(), &read(&page)) {
            faults += &format!("{}: {link}\n", page.display());
        }
    }
    assert!(faults.is_empty(), "these lead nowhere:\n{faults}");
}

#[test]
fn a_missing_file_or_heading_is_found() {
    let page = "# A `b/1`\n[1](#a-b1) [2](#a) [3](README.md#licence) [4](README.md#b) ![5](c.png)";
    assert_eq!(broken_links(root(), page), ["#a", "README.md#b", "c.png"]);
}

#[test]
fn the_readme_lists_every_page() {
    let listed: Vec<_> = targets(&read(&root().join("README.md"))).collect();
    for page in pages(&["docs"]) {
        assert!(listed.iter().any(|it| root().join(it) == page), "{}", page.display());
    }
}
