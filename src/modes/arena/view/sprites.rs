//! The sprites that stand in for creatures. Only a creature near the camera has any.

use std::f32::consts::TAU;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use content::Picture;
use kit::{Art, Frame, Lens, Settings, ui::theme};
use mode::InitScoped;

use super::{
    Arena,
    camera::{Follow, Onlooker, between_ticks},
    loading::{FORM_POINTS, LARGE, SMALL},
};
use crate::rules::{
    Brain, Collider, CreatureId, DireHit, Evolution, Field, Grid, Player, Position, Size, Stance,
    Velocity,
};

/// A creature's picture is this many radii wide.
pub const PICTURE_RADII: f32 = 200.0 / 60.0;

/// How a creature looks in this frame.
#[derive(Component, Clone, Copy)]
#[require(Transform, Visibility)]
pub struct CreatureSprite {
    pub creature: Entity,
    pub id: CreatureId,
    pub at: Vec2,
    /// It swells towards the creature's own.
    pub radius: f32,
    pub hit: DireHit,
    pub stance_before: Stance,
    pub role: Role,
    pub opacity: f32,
    evolution: Evolution,
    collider: Collider,
    velocity: Vec2,
    faces_left: bool,
    tired: bool,
    stride: f32,
}

/// What a creature is to the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Player,
    Threat,
    Prey,
    /// There is no player on the field.
    Bystander,
}

#[derive(Component, Clone, Copy)]
enum Part {
    Shadow,
    Aura,
    Ring,
    Body,
    Badge,
}

#[derive(Resource, Default)]
struct Cast(EntityHashMap<Entity>);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Posing;

pub fn plugin(app: &mut App) {
    app.init_until::<Cast>(Arena::Closed)
        .add_systems(
            Update,
            (cast, follow_creatures, dress)
                .chain()
                .in_set(Posing)
                .after(Follow)
                .in_set(Frame::View)
                .run_if(in_state(Arena::Field)),
        )
        .add_systems(OnExit(Arena::Field), |mut cast: ResMut<Cast>| cast.0.clear());
}

fn cast(
    mut commands: Commands,
    mut cast: ResMut<Cast>,
    (field, grid, lens): (Res<Field>, Res<Grid>, Lens),
    creatures: Query<(&Position, &Evolution)>,
) {
    let view = lens.visible().inflate(field.cap * PICTURE_RADII / 2.0);
    let in_view = |creature| creatures.get(creature).ok().filter(|(at, _)| view.contains(at.0));
    for (_, shown) in cast.0.extract_if(|creature, _| in_view(*creature).is_none()) {
        commands.entity(shown).despawn();
    }
    for circle in grid.around(view.center(), view.half_size().max_element()) {
        let body = grid.body(circle);
        let Some((at, &evolution)) = in_view(body.entity) else { continue };
        cast.0.entry(body.entity).or_insert_with(|| {
            let shown = CreatureSprite {
                creature: body.entity,
                id: body.id,
                at: at.0,
                // One that hatches in view pops up.
                radius: if lens.visible().contains(at.0) { 1.0 } else { circle.radius },
                hit: body.hit,
                stance_before: body.hit.stance,
                role: Role::Bystander,
                opacity: if body.collider.hidden { 0.0 } else { 1.0 },
                evolution,
                collider: body.collider,
                velocity: body.velocity,
                faces_left: false,
                tired: false,
                stride: body.id.0 as f32 * 0.37 % 1.0,
            };
            let parts = [Part::Shadow, Part::Aura, Part::Ring, Part::Body, Part::Badge]
                .map(|part| (part, Sprite::default()));
            commands
                .spawn((shown, DespawnOnExit(Arena::Field), Children::spawn(parts.to_vec())))
                .id()
        });
    }
}

fn follow_creatures(
    mut sprites: Query<(&mut CreatureSprite, &mut Transform)>,
    creatures: Query<(
        &Position,
        &Velocity,
        &Size,
        &Evolution,
        &DireHit,
        &Collider,
        Option<&Brain>,
        Has<Player>,
    )>,
    (field, onlooker): (Res<Field>, Res<Onlooker>),
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
) {
    let dt = time.delta_secs();
    for (mut shown, mut transform) in &mut sprites {
        let Ok((at, velocity, size, &evolution, &hit, &collider, brain, player)) =
            creatures.get(shown.creature)
        else {
            continue;
        };
        let near =
            at.distance(onlooker.at) - size.radius - onlooker.radius <= field.tuning.seen_within;
        let opacity = match (collider.hidden, near) {
            (false, _) => 1.0,
            (true, true) => 0.6,
            (true, false) => 0.0,
        };
        *shown = CreatureSprite {
            at: between_ticks(at.0, velocity.0, &fixed),
            hit,
            stance_before: shown.hit.stance,
            role: match () {
                () if player => Role::Player,
                () if !onlooker.present => Role::Bystander,
                () if size.radius >= onlooker.radius => Role::Threat,
                () => Role::Prey,
            },
            evolution,
            collider,
            velocity: velocity.0,
            faces_left: if velocity.x.abs() > 25.0 { velocity.x < 0.0 } else { shown.faces_left },
            tired: brain.is_some_and(Brain::is_tired),
            stride: (shown.stride + dt * (0.5 + velocity.length() / (40.0 + size.radius))).fract(),
            ..*shown
        };
        shown.radius.smooth_nudge(&size.radius, 10.0, dt);
        shown.opacity.smooth_nudge(&opacity, 8.0, dt);
        // The small are drawn over the large, each creature's parts together.
        let height = 300.0 - size.radius + (shown.id.0 % 64) as f32 * 0.01;
        *transform = Transform::from_translation(shown.at.extend(height))
            .with_scale(Vec2::splat(shown.radius).extend(0.001));
    }
}

/// One part of a creature's sprite, measured in radii.
struct Look {
    picture: Picture,
    points: f32,
    size: Vec2,
    offset: Vec2,
    turn: f32,
    colour: Color,
}

impl Look {
    fn of(path: &'static str, points: f32, size: f32) -> Self {
        let picture = Picture::built_in(path);
        Self {
            picture,
            points,
            size: Vec2::splat(size),
            offset: Vec2::ZERO,
            turn: 0.0,
            colour: Color::WHITE,
        }
    }
}

impl Part {
    fn look(
        self,
        shown: &CreatureSprite,
        field: &Field,
        seconds: f32,
        motion: f32,
    ) -> Option<Look> {
        let (stance, progress) = (shown.hit.stance, shown.hit.progress());
        // Rings stand off a little more from the tiny, to be seen at all.
        let ring = 2.0 + 14.0 / shown.radius.max(4.0);
        Some(match self {
            Self::Shadow => {
                let (colour, size) = match shown.collider.wading {
                    true => (theme::tint(theme::PAPER).with_alpha(0.8), Vec2::new(2.7, 0.9)),
                    false => (theme::tint(theme::INK).with_alpha(0.25), Vec2::new(2.0, 0.55)),
                };
                Look {
                    size,
                    offset: Vec2::NEG_Y * 0.9,
                    colour,
                    ..Look::of("effects/disc.svg", LARGE, 0.0)
                }
            }
            Self::Aura => match stance {
                // The ring closes on the creature at the moment that the Dire Hit becomes active.
                Stance::WindUp => Look {
                    colour: theme::tint(theme::GOLD.lerp_to_gamma(theme::VERMILION, progress)),
                    ..Look::of(
                        "effects/ring.svg",
                        LARGE,
                        ring + (1.0 - progress) * (1.5 + 50.0 / shown.radius.max(4.0)),
                    )
                },
                Stance::Active => Look {
                    turn: seconds * 5.0 * motion,
                    ..Look::of("effects/burst.svg", LARGE, ring * (1.75 - 0.25 * progress))
                },
                Stance::Ready | Stance::Winded => return None,
            },
            Self::Ring => match shown.role {
                Role::Player if shown.collider.protection > 0 => {
                    let failing =
                        shown.collider.protection < 60 && shown.collider.protection % 20 < 8;
                    Look {
                        colour: Color::WHITE.with_alpha(if failing { 0.3 } else { 1.0 }),
                        ..Look::of("effects/shield.svg", SMALL, ring * 1.35)
                    }
                }
                Role::Threat => Look {
                    turn: seconds * 0.5 * motion,
                    ..Look::of("effects/threat.svg", LARGE, ring * 1.25)
                },
                Role::Prey => Look::of("effects/prey.svg", LARGE, ring * 1.15),
                Role::Player | Role::Bystander => return None,
            },
            Self::Body => body(shown, field, seconds, motion),
            Self::Badge if stance == Stance::Winded || shown.tired => {
                let offset = Vec2::new(
                    if shown.faces_left { 1.1 } else { -1.1 },
                    1.15 - 0.3 * (seconds * 2.0).fract() * motion,
                );
                Look {
                    offset,
                    ..Look::of("effects/sweat.svg", SMALL, 0.6 + 12.0 / shown.radius.max(4.0))
                }
            }
            Self::Badge => return None,
        })
    }
}

fn body(shown: &CreatureSprite, field: &Field, seconds: f32, motion: f32) -> Look {
    let form = usize::from(shown.evolution.form);
    let hop =
        (shown.stride * TAU).sin() * (0.25 + shown.velocity.length() / 300.0).min(1.0) * motion;
    let (squash, tremble, colour) = match shown.hit.stance {
        Stance::Ready => (hop * -0.06, 0.0, Color::WHITE),
        Stance::WindUp => {
            (0.16 * shown.hit.progress(), (seconds * 60.0).sin() * 0.07 * motion, Color::WHITE)
        }
        Stance::Active => (-0.1, 0.0, Color::WHITE),
        Stance::Winded => (0.1 + 0.03 * hop, 0.0, Color::srgb(0.72, 0.76, 0.88)),
    };
    let facing = if shown.faces_left { -1.0 } else { 1.0 };
    Look {
        picture: field.lines[usize::from(shown.evolution.line)].forms[form].picture.clone(),
        points: FORM_POINTS[form],
        size: Vec2::new((1.0 + squash) * facing, 1.0 - squash) * PICTURE_RADII,
        offset: Vec2::new(tremble, hop.max(0.0) * 0.14 - squash),
        turn: -shown.velocity.x / 2200.0 * motion,
        colour,
    }
}

fn dress(
    mut parts: Query<(&Part, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    sprites: Query<&CreatureSprite>,
    (field, settings, time): (Res<Field>, Res<Settings>, Res<Time>),
    mut art: Art,
) -> Result {
    for (part, parent, mut sprite, mut transform, mut visibility) in &mut parts {
        let shown = sprites.get(parent.parent())?;
        let look = part.look(shown, &field, time.elapsed_secs_wrapped(), settings.motion());
        visibility.set_if_neq(if look.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some(look) = look else { continue };
        let color = look.colour.with_alpha(look.colour.alpha() * shown.opacity);
        *sprite = Sprite { color, ..art.sprite(&look.picture, None, look.points) };
        *transform = Transform {
            translation: look.offset.extend(f32::from(*part as u8)),
            rotation: Quat::from_rotation_z(look.turn),
            scale: (look.size / look.points).extend(1.0),
        };
    }
    Ok(())
}
