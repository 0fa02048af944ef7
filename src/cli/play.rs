//! `dire-dojo play`, and `dire-dojo` alone.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{Args, ValueEnum};

use super::{Failure, Options, Outcome, map, replay};
use crate::{
    arena,
    content::{Content, Mod, id_of},
    crawl::Dungeon,
    dojo::Ladder,
    game::{self, Loaded},
    map::{Map, uvtt},
    menu::Launch,
    profile::Store,
    table,
};

#[derive(Args)]
pub struct Play {
    #[arg(ignore_case = true)]
    mode: Mode,
    /// An arena, ladder, opponent, monster, map, battle or journey, by its id or its file; or an arena replay
    #[arg(value_name = "ID or FILE")]
    what: Option<String>,
}

#[derive(ValueEnum, Clone, Copy)]
enum Mode {
    Arena,
    Dojo,
    Practice,
    Duel,
    Table,
    Crawl,
    Battle,
    Journey,
}

impl Play {
    pub fn run(self, options: &Options) -> Outcome {
        let file = self.what.as_ref().map(Path::new).filter(|path| path.is_file());
        if let (Mode::Arena, Some(path)) = (self.mode, file)
            && let text = replay::read(path)?
            && text.leading_name().is_none()
        {
            let replay = Arc::new(arena::Replay::parse(&text)?);
            return open(
                options,
                load(options, None),
                Some(Launch::Arena(arena::Opening::Watch(replay))),
            );
        }
        if let (Mode::Table | Mode::Crawl, Some(path)) = (self.mode, file) {
            let loaded = load(options, None);
            let own = Some(path.to_owned())
                .filter(|path| !uvtt::is_named_like_one(&path.to_string_lossy()));
            let launch = self.mode.on_map(map::read(path, &loaded.content)?, own);
            return open(options, loaded, Some(launch));
        }
        // A file is played as a mod, whose one entry has the file's name for its id.
        let loaded = load(options, file);
        let content = &loaded.content;
        if let Some(problem) =
            content.problems.iter().find(|problem| Some(Path::new(&problem.file)) == file)
        {
            return Err(problem.clone().into());
        }
        let id = file.map(|path| id_of(&path.to_string_lossy())).or(self.what.clone());
        let launch = self.mode.launch(content, id.as_deref()).map_err(|missing| {
            content.problems.iter().for_each(|problem| eprintln!("{}\n", problem.report()));
            Failure::Usage(missing)
        })?;
        open(options, loaded, Some(launch))
    }
}

impl Mode {
    fn on_map(self, map: Map, path: Option<PathBuf>) -> Launch {
        let start = map.start();
        if matches!(self, Self::Crawl) {
            Launch::Crawl(Some((map, start)))
        } else {
            Launch::Table(table::Opening::Map(map, path))
        }
    }

    fn launch(self, content: &Content, id: Option<&str>) -> Result<Launch, String> {
        Ok(match self {
            Self::Arena => Launch::Arena(id.map_or(Ok(arena::Opening::Choice), |id| {
                content.find(id).map(arena::Opening::Play)
            })?),
            Self::Dojo => Launch::Dojo(id.map(|id| Ladder::find(content, id)).transpose()?),
            Self::Practice if id.is_some() => return Err("`practice` takes no id or file".into()),
            Self::Practice => Launch::Practice,
            Self::Table | Self::Crawl => match id {
                Some(id) => self.on_map(content.find::<Dungeon>(id)?.0.clone(), None),
                None if matches!(self, Self::Crawl) => Launch::Crawl(None),
                None => Launch::Table(table::Opening::Latest),
            },
            Self::Battle => Launch::Battle(id.map(|id| content.find(id)).transpose()?),
            Self::Journey => Launch::Journey(id.map(|id| content.find(id)).transpose()?),
            Self::Duel => Launch::Duel(id.map(|id| content.find(id)).transpose()?),
        })
    }
}

/// The mods that are kept, then those of `--mod`, and then `file`.
pub fn load(options: &Options, file: Option<&Path>) -> Loaded {
    let paths = options.mods.iter().map(PathBuf::as_path).chain(file);
    Loaded::new(Store::open(options.data_dir.clone()), paths.map(Mod::read).collect())
}

pub fn open(options: &Options, loaded: Loaded, launch: Option<Launch>) -> Outcome {
    let displays = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"];
    if cfg!(target_os = "linux")
        && displays.iter().all(|name| std::env::var_os(name).is_none_or(|value| value.is_empty()))
    {
        let message = "there is no display to open a window on; `dire-dojo --help` lists what runs without one";
        return Err(Failure::Usage(message.into()));
    }
    let loaded = Loaded { store: loaded.store.claimed(), ..loaded };
    let exit = game::app(loaded, launch, options.seed()).run();
    if exit.is_success() { Ok(()) } else { Err(Failure::Reported) }
}
