//! Times sight and fog on the largest floor, and on a small one as densely furnished.

use std::time::{Duration, Instant};

use bevy::math::{IVec2, Vec2};
use content::Picture;
use map::{DIRECTIONS, Edge, EdgeAt, Light, Map, PlayerView, Recipe, Status, Token, cells_in};
use table::Document;

const FOX: &[u8] = include_bytes!("../assets/creatures/fox-1.svg");

/// The median times of a hero's step and of a stroke of a wall, on a dark floor `side` cells across
/// under automatic fog. Each includes the undo step and the player view.
///
/// The floor is one generated 64 × 64 dungeon with its doors open, repeated, with 200 lights to each
/// 512 × 512 cells.
fn map_edits(side: i32) -> [Duration; 2] {
    const TILE: i32 = 64;
    let pattern =
        Recipe { size: IVec2::splat(TILE), floors: 1, seed: 1, monsters: Vec::new() }.generate("");
    let (source, mut map) = (&pattern.floors[0], Map::new("", IVec2::splat(side)));
    let picture = map.add_picture(Picture::checked(FOX.into()).unwrap());
    let (area, floor) = (map.area(), map.floor_mut(0));
    floor.dark = true;
    for at in cells_in(area) {
        floor.cells.set_paint(at, source.cells.get(at % TILE).paint);
        for step in DIRECTIONS {
            let edge = source.cells.edge(EdgeAt::crossed(at % TILE, step));
            floor.cells.set_edge(
                EdgeAt::crossed(at, step),
                if edge.is_door() { Edge::OpenDoor } else { edge },
            );
        }
    }
    let count = 200 * side * side / (512 * 512);
    let spot = |n: i32| {
        (Vec2::new(n as f32 * 0.618, (n as f32 + 0.5) / count as f32).fract() * side as f32)
            .as_ivec2()
    };
    floor.lights.extend((0..count).map(|n| Light { at: spot(n), bright: 4, dim: 8, until: None }));
    // A party of four, in the same place in the pattern whatever the size.
    let home = IVec2::splat(side / 2 / TILE * TILE) + TILE / 2;
    let statuses = vec![Status { name: "Torch".into(), until: None, light: Some((4, 8)) }];
    floor.tokens.extend(DIRECTIONS.map(|way| Token {
        at: home + way,
        hero: true,
        statuses: statuses.clone(),
        picture: picture.clone(),
        ..Token::default()
    }));

    let mut document = Document::new(map, None);
    document.edit(|map| map.auto_fog = true);
    let mut view = PlayerView::of(document.map());
    let step =
        |map: &mut Map, n: i32| map.floor_mut(0).tokens[0].at = home + IVec2::new(n % 16 - 8, 0);
    let stroke = |map: &mut Map, n: i32| {
        let edge = if n % 2 == 0 { Edge::Wall } else { Edge::Nothing };
        (-3..3).for_each(|x| {
            map.floor_mut(0)
                .cells
                .set_edge(EdgeAt::crossed(home + IVec2::new(x, 2), IVec2::Y), edge)
        });
    };
    [&step as &dyn Fn(&mut Map, i32), &stroke].map(|change| {
        let timed = (0..801).map(|n| {
            let began = Instant::now();
            document.edit(|map| change(map, n));
            view.follow(document.map());
            began.elapsed()
        });
        let mut times: Vec<_> = timed.collect();
        times.sort();
        times[times.len() / 2]
    })
}

fn main() {
    content::built_in::install([]);
    let [small, large] = [64, 512].map(map_edits);
    println!("Median, in ms   64 × 64   512 × 512   ratio");
    for (index, name) in ["A step", "A stroke"].into_iter().enumerate() {
        let [small, large] = [small[index], large[index]].map(|time| time.as_secs_f64() * 1000.0);
        println!("{name:13}{small:10.3}{large:12.3}{:7.2}×", large / small);
    }
}
