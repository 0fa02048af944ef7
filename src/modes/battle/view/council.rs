//! The council of war before a quest's battle: troops, ground, weather and Last Stand.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Rect, Sense, Ui},
};
use content::Content;
use kit::{
    Canvas, Layer, Leave, Moment, Reloaded, prompts,
    ui::{Button, Pages, Widgets, grouped, icons, paint, theme},
};
use mode::{Ask, Scoped};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Battlefield, COLOURS, Day, Draft,
    layout::{press, split},
    odds::Odds,
    playback::{self, Playback},
};
use crate::{
    Battle, MOMENTS, Quest, QuestOutcome,
    files::{Army, Troop},
    quest::{MOST_SHARES, OURS, Plan},
    terms::Side,
};

const ROW: f32 = 46.0;

#[derive(Resource)]
pub struct Council {
    quest: Quest,
    plan: Plan,
    /// The one card of a small layout: an army's, or else the field's.
    tab: Option<Side>,
}

impl Council {
    /// Takes up the warlord's new file, and gives the battle that the plan now makes.
    pub fn renew(&mut self, reloaded: &Reloaded, content: &Content) -> Battle {
        if reloaded.renew(content, &mut self.quest.warlord) {
            self.plan = self.quest.first_plan();
        }
        self.quest.troops.iter_mut().for_each(|troop| _ = reloaded.renew(content, troop));
        self.quest.battle(&self.plan)
    }
}

struct Layout {
    armies: [Rect; 2],
    field: Rect,
    odds: Rect,
    prompt: Rect,
    leave: Rect,
    fight: Rect,
}

impl Layout {
    fn of(canvas: &Canvas) -> Self {
        if canvas.tall {
            let card = canvas.place(8.0, 64.0, 504.0, 570.0);
            let [leave, fight] = split(canvas.place(8.0, 900.0, 504.0, 54.0), [164.0, 0.0]);
            let (odds, prompt) =
                (canvas.place(8.0, 734.0, 504.0, 154.0), canvas.place(8.0, 644.0, 504.0, 80.0));
            Self { armies: [card; 2], field: card, odds, prompt, leave, fight }
        } else if canvas.low {
            let card = canvas.place(8.0, 64.0, 540.0, 450.0);
            let [leave, fight] = split(canvas.place(560.0, 458.0, 392.0, 54.0), [140.0, 0.0]);
            let (odds, prompt) =
                (canvas.place(560.0, 8.0, 392.0, 170.0), canvas.place(560.0, 300.0, 392.0, 140.0));
            Self { armies: [card; 2], field: card, odds, prompt, leave, fight }
        } else {
            Self {
                armies: [(14.0, 340.0), (826.0, 440.0)]
                    .map(|(x, w)| canvas.place(x, 12.0, w, 626.0)),
                field: canvas.place(366.0, 12.0, 448.0, 380.0),
                odds: canvas.place(366.0, 548.0, 448.0, 156.0),
                prompt: canvas.place(366.0, 420.0, 448.0, 112.0),
                leave: canvas.place(14.0, 652.0, 160.0, 52.0),
                fight: canvas.place(826.0, 652.0, 440.0, 52.0),
            }
        }
    }
}

pub fn plugin(app: &mut App) {
    let foretell = |mut commands: Commands, council: If<Res<Council>>, playback: Res<Playback>| {
        commands.so_far(QuestOutcome::of(&playback.report, &council.plan));
    };
    app.add_systems(OnEnter(Day::Fighting), foretell.after(playback::fight));
    app.add_observer(convene).add_systems(
        EguiPrimaryContextPass,
        (council, prompts(MOMENTS, |canvas| Layout::of(canvas).prompt))
            .in_set(Layer::Page)
            .run_if(in_state(Day::Council)),
    );
}

fn convene(quest: On<Quest>, mut commands: Commands) {
    let (quest, plan) = (quest.event().clone(), quest.first_plan());
    let rng = Xoshiro256PlusPlus::seed_from_u64(quest.seed);

    commands.insert_during(Battlefield::Open, Draft { battle: quest.battle(&plan), rng });
    commands.insert_during(Battlefield::Open, Council { quest, plan, tab: Some(OURS) });
    commands.set_state(Battlefield::Open);
    commands.set_state(Day::Council);
}

/// Leaving does not undo a battle that has begun.
pub fn report_back(
    mut commands: Commands,
    council: Res<Council>,
    day: Res<State<Day>>,
    playback: Option<Res<Playback>>,
) {
    commands.reply(match playback.filter(|_| *day != Day::Council) {
        Some(playback) => QuestOutcome::of(&playback.report, &council.plan),
        None => QuestOutcome { left: true, ..default() },
    });
}

fn council(
    mut commands: Commands,
    mut pages: Pages,
    mut council: ResMut<Council>,
    mut draft: ResMut<Draft>,
    odds: Res<Odds>,
) -> Result {
    let (mut ui, canvas) = (pages.open("council")?, *pages.canvas);
    let (layout, Council { quest, plan, tab, .. }) = (Layout::of(&canvas), &mut *council);
    let (before, armies) = (plan.clone(), &draft.battle.armies);
    let tabs = [(Some(OURS.enemy()), "Enemy"), (None, "Field"), (Some(OURS), "Your army")];
    let tabbed = canvas.tall || canvas.low;
    if tabbed {
        ui.within(canvas.place(8.0, 8.0, layout.field.width(), 0.0), |ui| ui.choice(tab, tabs));
    }
    for (card, _) in tabs.into_iter().filter(|(card, _)| !tabbed || card == tab) {
        match card {
            Some(OURS) => our_card(&mut ui, layout.armies[OURS], quest, plan, &armies[OURS]),
            Some(side) => enemy_card(&mut ui, layout.armies[side], &armies[side]),
            None => field_card(&mut ui, layout.field, quest, plan),
        }
    }
    odds.card(&mut ui, layout.odds, &draft.battle);

    if press(&mut ui, layout.leave, Button::new("Leave").icon(icons::SIGN_OUT)) {
        commands.write_message(Leave);
    }
    if press(&mut ui, layout.fight, Button::new("Fight").icon(icons::SWORD).primary().silent()) {
        commands.trigger(Moment("charged"));
        commands.set_state(Day::Fighting);
    }
    if *plan != before {
        draft.battle = quest.battle(plan);
        for (moment, happened) in [
            ("drilled", plan.shares != before.shares),
            ("surveyed", plan.ground != before.ground),
            ("waited", plan.days_waited != before.days_waited),
        ] {
            if happened {
                commands.trigger(Moment(moment));
            }
        }
    }
    Ok(())
}

/// A card as tall as its heading and `rows` need. Returns the room for the rows.
fn army_card(ui: &mut Ui, most: Rect, army: &Army, side: Side, about: &str, rows: usize) -> Rect {
    const HEADING: f32 = 128.0;
    let height = (HEADING + 24.0 + rows as f32 * (ROW + 4.0)).min(most.height());
    let room = ui.card(most.with_max_y(most.min.y + height));
    let (heading, rest) = room.split_top_bottom_at_y(room.min.y + HEADING);
    let (name, below) = heading.split_top_bottom_at_y(heading.min.y + 36.0);
    let (strength, below) = below.split_top_bottom_at_y(below.min.y + 26.0);
    let (painter, left) = (ui.painter(), Align2::LEFT_CENTER);
    paint::line(painter, name, left, army.title(side), 26.0, COLOURS[side]);
    let men = format!("{} strong · {} morale", grouped(army.men()), army.morale.name());
    paint::line(painter, strength, left, &men, 19.0, theme::INK);
    paint::paragraph(painter, below, left, about, 16.0, theme::INDIGO);
    rest
}

/// The rows of a list that fills `room`, closer together if there are many.
fn rows(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let pitch = room.height() / count as f32;
    (0..count).map(move |index| {
        let top = room.min.y + pitch * index as f32;
        Rect::from_x_y_ranges(room.x_range(), top..=top + pitch - 4.0)
    })
}

fn troop_row(ui: &mut Ui, row: Rect, troop: &Troop, count: u32, side: Side) {
    let [picture, name, number] = split(row, [ROW, 0.0, 60.0]);
    let (painter, pose) = (ui.painter(), side.name().to_lowercase());
    paint::picture(painter, picture.expand(4.0), &troop.picture, Some(&pose));
    paint::line(painter, name, Align2::LEFT_CENTER, &troop.name, 18.0, theme::INK);
    paint::line(painter, number, Align2::RIGHT_CENTER, &grouped(count), 19.0, COLOURS[side]);
    let id = ui.id().with((side.name(), &troop.id));
    ui.interact(row, id, Sense::hover()).on_hover_text(&troop.about);
}

fn enemy_card(ui: &mut Ui, most: Rect, army: &Army) {
    let (side, count) = (OURS.enemy(), army.companies.len());
    let about = format!("Led by {}. Pikes stop horse, and horse rides down bows.", army.commander);
    let room = army_card(ui, most, army, side, &about, count);
    for (row, company) in rows(room, count).zip(&army.companies) {
        troop_row(ui, row, &company.troop, company.count, side);
    }
}

fn origins(quest: &Quest) -> String {
    let won = format!("From {} recruits", grouped(quest.recruits - quest.volunteers));
    let source = match quest.volunteers {
        0 => won,
        volunteers => format!("{won} and {} volunteers", grouped(volunteers)),
    };
    let army = format!("{source}; a costly soldier takes several.");
    match &quest.streak {
        Some((master, streak)) => {
            format!("{army} Morale is from your streak of {streak} against {master}.")
        }
        None => army,
    }
}

fn our_card(ui: &mut Ui, most: Rect, quest: &Quest, plan: &mut Plan, army: &Army) {
    let room = army_card(ui, most, army, OURS, &origins(quest), quest.troops.len());
    let total: u32 = plan.shares.iter().sum();
    for ((row, troop), shares) in
        rows(room, quest.troops.len()).zip(&quest.troops).zip(&mut plan.shares)
    {
        let [words, fewer, more] = split(row, [0.0, 52.0, 52.0]);
        troop_row(ui, words, troop, army.count(troop), OURS);
        // They stay enabled at their limits, so that the focus stays where it is.
        if press(ui, fewer, Button::new(icons::MINUS)) && total > 1 {
            *shares = shares.saturating_sub(1);
        }
        if press(ui, more, Button::new(icons::PLUS)) {
            *shares = (*shares + 1).min(MOST_SHARES);
        }
    }
}

fn field_card(ui: &mut Ui, most: Rect, quest: &Quest, plan: &mut Plan) {
    let (warlord, room) = (&quest.warlord, ui.card(most.with_max_y(most.min.y + 336.0)));
    ui.within(room, |ui| {
        ui.spacing_mut().item_spacing = [8.0, 6.0].into();
        ui.title(&warlord.place);
        ui.note(format!("Ground. {}", warlord.grounds[plan.ground].about));
        ui.choice(&mut plan.ground, warlord.grounds.iter().map(|it| it.name.as_str()).enumerate());
        ui.note(match plan.days_waited {
            0 => {
                format!("Fight today, or wait: the enemy grows {}% a day.", warlord.reinforcements)
            }
            1 => "You wait one day for this weather.".into(),
            days => format!("You wait {days} days for this weather."),
        });
        let weathers = warlord.weathers.iter().map(|it| it.name.as_str());
        ui.choice(&mut plan.days_waited, weathers.enumerate());
        ui.note("In a Last Stand nobody runs, and far more fall.");
        ui.choice(&mut plan.last_stand, [(false, "Fair fight"), (true, "Last Stand")]);
    });
}
