//! Where the work in hand is saved.

use content::{Kind, Mod, Problem, id_of, safe_name};

use crate::library::{Home, ModManager, tell_of};

/// A file to go on with.
#[derive(Clone)]
pub struct Source {
    pub from: Mod,
    pub path: String,
    /// Its place, if the workshop made it. Anyone else's file is left alone, and gets a mod that
    /// replaces it.
    pub home: Option<Home>,
}

/// Something new follows its name until it is first published. From then on its id stays, since
/// ladders and scores go by it.
#[derive(Default)]
pub struct Slot {
    home: Option<Home>,
    id: Option<String>,
    /// The id under which there are changes that the game does not have yet.
    unpublished: Option<String>,
}

impl Slot {
    pub fn of(source: Option<&Source>) -> Self {
        source.map_or_else(Self::default, |source| Self {
            home: source.home.clone(),
            id: Some(id_of(&source.path)),
            unpublished: None,
        })
    }

    /// A new id is one that replaces nothing, even if what is off is switched on.
    pub fn id<T: Kind>(&self, name: &str, manager: &ModManager) -> String {
        let is_free = |id: &String| {
            manager.content.find::<T>(id).is_err() && !manager.has_id(id, self.home.as_ref())
        };
        let plain = safe_name(name);
        let numbered = (2..).map(|number| format!("{plain}-{number}"));
        let mut free = std::iter::once(plain.clone()).chain(numbered);
        self.id.clone().or_else(|| free.find(is_free)).unwrap_or_default()
    }

    /// Work that is not `sound` is kept too, but switched off.
    pub fn save(&mut self, made: Result<Mod, Problem>, sound: bool, manager: &mut ModManager) {
        let Ok(made) = made else { return };
        self.unpublished = made.files().next().map(|(path, _)| id_of(path));
        let home = self.home.get_or_insert_with(|| Home::Workshop(manager.spare_number()));
        manager.put(home.clone(), made, sound);
    }

    /// Brings what was saved into the game. Returns what to say of any mod that this breaks.
    pub fn publish(&mut self, manager: &mut ModManager) -> String {
        let Some(id) = self.unpublished.take() else { return String::new() };
        self.id = Some(id);
        tell_of(&manager.apply_loss())
    }

    /// Where it is, once it has been saved.
    pub fn home(&self) -> Option<Home> {
        self.home.clone()
    }
}
