//! Names for information sets and their moves. A set is named by its view, and only where two
//! would share a name is some of the way there added.

use super::answer::Decision;
use super::graph::Graph;
use super::tree::{Event, Seat, Tree};
use crate::error::Result;
use crate::rules::Rules;
use rustc_hash::{FxHashMap, FxHashSet};

/// A side's decisions, with their probabilities yet to be filled in.
pub fn decisions(
    rules: &mut Rules,
    graph: &Graph,
    tree: &Tree,
    seat: &Seat,
) -> Result<Vec<Decision>> {
    let mut texts = FxHashMap::<usize, String>::default();
    let mut text_of = |rules: &mut Rules, view: usize| -> Result<String> {
        if let Some(text) = texts.get(&view) {
            return Ok(text.clone());
        }
        let text = rules.position_text(&tree.views[view])?;
        // A board of several lines must fit a row of a table.
        let text = text.lines().map(str::trim_end).collect::<Vec<_>>().join(" / ");
        Ok(texts.entry(view).or_insert(text).clone())
    };
    let (mut decisions, mut namesakes) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for (index, set) in seat.sets.iter().enumerate() {
        let mut moves = Vec::new();
        for action in &graph.actions[graph.edges(set.node)] {
            moves.push((rules.move_text(&graph.states[set.node], action)?, 0.0));
        }
        let name = text_of(rules, set.view)?;
        namesakes.entry(name.clone()).or_default().push(index);
        decisions.push(Decision { name, reach: 0.0, moves });
    }
    for sets in namesakes.into_values().filter(|sets| sets.len() > 1) {
        let mut remarks = Vec::new();
        // The side's own moves are the shortest way to tell them apart, if they do.
        for tells_views in [false, true] {
            let mut stories = Vec::new();
            for &set in &sets {
                let (mut story, mut memory) = (Vec::new(), seat.sets[set].memory);
                while let Some((before, event)) = memory.checked_sub(1).map(|it| tree.events[it]) {
                    match event {
                        Event::Moved { set, choice } => {
                            story.push(decisions[set].moves[choice].0.clone())
                        }
                        Event::Saw { view } if tells_views => {
                            story.push(format!("seeing {}", text_of(rules, view)?))
                        }
                        Event::Saw { .. } => {}
                    }
                    memory = before;
                }
                story.reverse();
                stories.push(story);
            }
            remarks = if tells_views { forks(&stories) } else { differences(&stories) };
            if are_distinct(&remarks) {
                break;
            }
        }
        for (set, remark) in sets.into_iter().zip(remarks).filter(|(_, remark)| !remark.is_empty())
        {
            decisions[set].name += &format!(" (after {remark})");
        }
    }
    // position_text/2 may print different views alike.
    let mut taken = FxHashMap::default();
    for decision in &mut decisions {
        while let times @ 2.. =
            *taken.entry(decision.name.clone()).and_modify(|it| *it += 1).or_insert(1)
        {
            decision.name += &format!(" #{times}");
        }
    }
    Ok(decisions)
}

/// Each story, without the start and the end that all share.
fn differences(stories: &[Vec<String>]) -> Vec<String> {
    let shortest = stories.iter().map(Vec::len).min().unwrap_or(0);
    let is_shared = |place: &dyn Fn(usize) -> usize| {
        stories.windows(2).all(|it| it[0][place(it[0].len())] == it[1][place(it[1].len())])
    };
    let start = (0..shortest).take_while(|&index| is_shared(&|_| index)).count();
    let end = (1..=shortest - start).take_while(|&back| is_shared(&|length| length - back)).count();
    stories.iter().map(|story| story[start..story.len() - end].join(", ")).collect()
}

/// Of each story, only the events at which it parts from another. Views are too long to tell all.
fn forks(stories: &[Vec<String>]) -> Vec<String> {
    let mut sequels = FxHashMap::<_, FxHashSet<_>>::default();
    for story in stories {
        for told in 0..=story.len() {
            sequels.entry(&story[..told]).or_default().insert(story.get(told));
        }
    }
    let tell = |story: &Vec<String>| {
        let parting = (0..story.len()).filter(|&told| sequels[&story[..told]].len() > 1);
        parting.map(|told| story[told].as_str()).collect::<Vec<_>>().join(", ")
    };
    stories.iter().map(tell).collect()
}

fn are_distinct(texts: &[String]) -> bool {
    texts.iter().collect::<FxHashSet<_>>().len() == texts.len()
}
