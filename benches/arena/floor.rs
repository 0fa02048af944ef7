//! The floor for an arena tick: flat arrays, one thread, no engine.
//! It steers, moves, bounces, collides and refills, and nothing else.

use std::time::Instant;

const AREA_EACH: f32 = 100_000.0;
const CELL: f32 = 256.0;
const MAX_RADIUS: f32 = CELL / 2.0;
const THINK_EVERY: usize = 8;

#[derive(Clone, Copy, Default)]
struct Body {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    radius: f32,
}

struct Rng(u64);

impl Rng {
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn body(&mut self, side: f32) -> Body {
        Body {
            x: self.unit() * side,
            y: self.unit() * side,
            vx: self.unit() * 4.0 - 2.0,
            vy: self.unit() * 4.0 - 2.0,
            radius: 16.0 + self.unit() * 8.0,
        }
    }
}

/// The median tick, in milliseconds.
pub fn median_tick(count: usize, ticks: usize) -> f64 {
    let side = (count as f32 * AREA_EACH).sqrt();
    let across = (side / CELL) as usize + 1;
    let mut rng = Rng(1);
    let mut bodies: Vec<Body> = (0..count).map(|_| rng.body(side)).collect();
    let mut sorted = bodies.clone();
    let mut starts = vec![0u32; across * across + 2];
    let (mut defeats, mut times) = (0u64, Vec::new());
    let cell = |v: f32| ((v.max(0.0) / CELL) as usize).min(across - 1);

    for tick in 0..ticks {
        let began = Instant::now();
        starts.fill(0);
        for b in &mut bodies {
            b.x += b.vx;
            b.y += b.vy;
            if b.x < 0.0 || b.x > side {
                b.vx = -b.vx;
                b.x = b.x.clamp(0.0, side)
            }
            if b.y < 0.0 || b.y > side {
                b.vy = -b.vy;
                b.y = b.y.clamp(0.0, side)
            }
            starts[cell(b.y) * across + cell(b.x) + 2] += 1;
        }
        for c in 2..starts.len() {
            starts[c] += starts[c - 1]
        }
        for b in &bodies {
            let slot = &mut starts[cell(b.y) * across + cell(b.x) + 1];
            sorted[*slot as usize] = *b;
            *slot += 1;
        }
        std::mem::swap(&mut bodies, &mut sorted);

        for i in 0..count {
            let me = bodies[i];
            if me.radius == 0.0 {
                continue;
            }
            // The larger of a pair finds the contact, so twice its own radius is reach enough.
            let thinks = (i + tick) % THINK_EVERY == 0;
            let reach = if thinks { CELL } else { 2.0 * me.radius };
            let mut nearest = (CELL * CELL, i);
            for row in cell(me.y - reach)..=cell(me.y + reach) {
                let from = starts[row * across + cell(me.x - reach)] as usize;
                let to = starts[row * across + cell(me.x + reach) + 1] as usize;
                for j in from..to {
                    let other = bodies[j];
                    if j == i || other.radius == 0.0 {
                        continue;
                    }
                    let gap = (other.x - me.x).powi(2) + (other.y - me.y).powi(2);
                    if other.radius < me.radius && gap < (me.radius + other.radius).powi(2) {
                        bodies[j].radius = 0.0;
                        bodies[i].radius = (bodies[i].radius + 1.0).min(MAX_RADIUS);
                        defeats += 1;
                    } else if gap < nearest.0 {
                        nearest = (gap, j);
                    }
                }
            }
            if thinks && nearest.1 != i {
                let other = bodies[nearest.1];
                let pull =
                    if other.radius < me.radius { 3.0 } else { -2.5 } / nearest.0.sqrt().max(1.0);
                bodies[i].vx = (other.x - me.x) * pull;
                bodies[i].vy = (other.y - me.y) * pull;
            }
        }
        for b in &mut bodies {
            if b.radius == 0.0 {
                *b = rng.body(side)
            }
        }
        times.push(began.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    std::hint::black_box(defeats);
    times[ticks / 2]
}
