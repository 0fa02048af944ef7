//! Music. A mode says when its piece is wanted, and the piece that was last asked for plays.

mod hall;
mod score;
mod stream;
#[cfg(test)]
mod tests;
mod voice;

use bevy::{audio::AddAudioSource, prelude::*};

use super::{Settings, sound::amplitude};
pub use stream::Jukebox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Title,
    Road,
    Arena,
    Dojo,
    Duel,
    Crawl,
    Table,
    Battle,
}

impl Tune {
    pub const ALL: [Self; 8] = {
        use Tune::*;
        [Title, Road, Arena, Dojo, Duel, Crawl, Table, Battle]
    };

    fn text(self) -> &'static str {
        match self {
            Self::Title => include_str!("../../../assets/music/title.ron"),
            Self::Road => include_str!("../../../assets/music/road.ron"),
            Self::Arena => include_str!("../../../assets/music/arena.ron"),
            Self::Dojo => include_str!("../../../assets/music/dojo.ron"),
            Self::Duel => include_str!("../../../assets/music/duel.ron"),
            Self::Crawl => include_str!("../../../assets/music/crawl.ron"),
            Self::Table => include_str!("../../../assets/music/table.ron"),
            Self::Battle => include_str!("../../../assets/music/battle.ron"),
        }
    }
}

pub trait AddMusic {
    /// Asks for `tune` as long as `condition` holds. A mode that opens over another takes the music
    /// over, and hands it back as it closes. When nobody asks for any, the last piece plays on.
    fn add_music<M>(&mut self, tune: Tune, condition: impl SystemCondition<M>) -> &mut Self;
}

impl AddMusic for App {
    fn add_music<M>(&mut self, tune: Tune, condition: impl SystemCondition<M>) -> &mut Self {
        let ask = move |In(now): In<bool>, mut before: Local<bool>, mut asked: ResMut<Asked>| match (
            std::mem::replace(&mut *before, now),
            now,
        ) {
            (false, true) => asked.0.push(tune),
            (true, false) => asked.withdraw(tune),
            _ => {}
        };
        self.init_resource::<Asked>().add_systems(PostUpdate, condition.pipe(ask).before(choose))
    }
}

/// The pieces that are wanted, the newest last.
#[derive(Resource, Default)]
struct Asked(Vec<Tune>);

impl Asked {
    fn withdraw(&mut self, tune: Tune) {
        if let Some(index) = self.0.iter().rposition(|asked| *asked == tune) {
            self.0.remove(index);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Jukebox>()
        .init_resource::<Asked>()
        .add_systems(PreStartup, switch_on)
        .add_systems(PostUpdate, choose);
}

fn switch_on(mut commands: Commands, mut sources: ResMut<Assets<Jukebox>>) -> Result {
    let jukebox = Jukebox::new()?;
    commands.spawn(AudioPlayer(sources.add(jukebox.clone())));
    commands.insert_resource(jukebox);
    Ok(())
}

fn choose(
    asked: Res<Asked>,
    settings: Res<Settings>,
    jukebox: Res<Jukebox>,
    mut playing: Local<Option<Tune>>,
) {
    if let Some(&tune) = asked.0.last().or(playing.as_ref()) {
        jukebox.play(tune, amplitude(settings.music));
        if playing.replace(tune) != Some(tune) {
            info!("music: {tune:?}");
        }
    }
}
