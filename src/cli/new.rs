//! `dire-dojo new`

use std::{fs, io, path::PathBuf};

use clap::Subcommand;
use content::{Picture, built_in, safe_name};
use mods::quoted;
use serde::Serialize;
use sums::Opponent;

use super::{Failure, Options, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// Writes a commented mod that can be played at once: an opponent, a portrait and a ladder
    Mod {
        /// The folder to make, whose name is the opponent's too
        #[arg(value_name = "NAME")]
        folder: PathBuf,
    },
}

#[derive(Serialize)]
struct Made {
    folder: String,
    files: Vec<String>,
    opponent: String,
}

impl Command {
    pub fn run(self, options: &Options) -> Outcome {
        let Self::Mod { folder } = self;
        let shown = folder.to_string_lossy().into_owned();
        let name = folder.file_name().map(|name| name.to_string_lossy());
        let name = name.filter(|name| !name.trim().is_empty());
        let name =
            name.ok_or_else(|| Failure::Usage("give the mod a name, such as `aunt-seven`".into()))?;
        let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if folder.exists() && !is_empty {
            return Err(Failure::Usage(format!("{shown} is there already; choose another name")));
        }
        let (id, name) = (safe_name(&name), quoted(&title(&name)));
        let fill = |path: &str| {
            built_in::text(path).replace("%ID%", &quoted(&id)).replace("%NAME%", &name).into_bytes()
        };
        let files = [
            (format!("opponents/{id}.ron"), fill("assets/new-mod/opponent.ron")),
            (format!("ladders/{id}-ladder.ron"), fill("assets/new-mod/ladder.ron")),
            ("portrait.svg".into(), Picture::built_in(Opponent::PORTRAIT).bytes().into()),
        ];
        let write = |(path, bytes): &(String, Vec<u8>)| -> io::Result<()> {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)
        };
        files.iter().try_for_each(write).map_err(|error| Failure::unwritten(&folder, error))?;
        let made = Made { folder: shown, files: files.map(|(path, _)| path).into(), opponent: id };
        options.print(&made, |Made { folder, files, opponent }| {
            format!(
                "Made {folder}. Play it:\n\n    dire-dojo --mod \"{folder}\" play dojo {opponent}\n\n\
                 Then open {folder}/{} in a text editor. The bout follows each save.",
                files[0]
            )
        })
    }
}

/// `aunt-seven` as `Aunt Seven`.
fn title(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let words: Vec<_> =
        name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capital).collect();
    if words.is_empty() { "Untitled".into() } else { words.join(" ").chars().take(60).collect() }
}
