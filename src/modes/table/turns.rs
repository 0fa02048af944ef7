//! Initiative.

use std::cmp::Reverse;

use map::{Map, SECONDS_A_ROUND};

/// The floor and index of each token that takes turns, the highest initiative first.
fn order(map: &Map) -> Vec<(usize, usize)> {
    let floors = map.floors.iter().enumerate();
    let all = floors.flat_map(|(floor, on)| {
        on.tokens.iter().enumerate().map(move |(index, token)| (token.initiative, floor, index))
    });
    let mut rolled: Vec<_> = all
        .filter_map(|(initiative, floor, index)| Some((Reverse(initiative?), floor, index)))
        .collect();
    rolled.sort();
    rolled.into_iter().map(|(_, floor, index)| (floor, index)).collect()
}

/// Passes the turn on. After the last, a round's six seconds go by. Returns what ran out.
pub fn next_turn(map: &mut Map) -> Vec<String> {
    let order = order(map);
    let acting = order.iter().position(|&(floor, index)| map.floors[floor].tokens[index].acting);
    let next = acting.map_or(0, |place| (place + 1) % order.len());
    for (place, &(floor, index)) in order.iter().enumerate() {
        map.floor_mut(floor).tokens[index].acting = place == next;
    }
    if next > 0 {
        return Vec::new();
    }
    let under_way = map.round > 0;
    map.round = map.round.saturating_add(1);
    map.pass_time(if under_way { SECONDS_A_ROUND } else { 0 })
}

/// Ends a fight, and lets some time go by. Returns what ran out.
pub fn rest(map: &mut Map, seconds: u32) -> Vec<String> {
    for (floor, index) in order(map) {
        map.floor_mut(floor).tokens[index].acting = false;
    }
    map.round = 0;
    map.pass_time(seconds)
}
