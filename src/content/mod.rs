//! Turns RON files into checked, typed content.
//!
//! Each mode registers its [`Kind`]s. The built-in `levels/` and then each [`Mod`] go through the
//! same parser and checks. A file with a fault is reported as a [`Problem`] and left out, so
//! whatever it would have replaced stays in force.

#[cfg(not(target_family = "wasm"))]
mod disk;
mod kinds;
mod picture;
mod place;
mod problem;
mod source;
#[cfg(test)]
pub mod testing;
mod text;

use std::{
    any::{Any, TypeId},
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use bevy::prelude::*;

#[cfg(not(target_family = "wasm"))]
pub use disk::read_file;
pub use kinds::{Kind, Kinds};
pub use picture::{Picture, PictureError};
pub use place::Place;
pub use problem::{Problem, Severity, suggestion};
pub use source::{Mod, fold};
pub use text::Text;

type Table<T> = BTreeMap<String, Arc<T>>;

/// Everything that passed its checks, by kind and id, and what was wrong with the rest.
#[derive(Resource, Default)]
pub struct Content {
    tables: HashMap<TypeId, Box<dyn Any + Send + Sync>>,
    pub problems: Vec<Problem>,
}

impl Content {
    /// Every entry of a kind, in the order of their ids.
    pub fn all<T: Kind>(&self) -> impl Iterator<Item = &Arc<T>> {
        self.table().into_iter().flat_map(Table::values)
    }

    /// The entry with this id, in any letter case, or a sentence that names the nearest one.
    pub fn find<T: Kind>(&self, id: &str) -> Result<Arc<T>, String> {
        let table = self.table::<T>();
        table.and_then(|table| table.get(&fold(id))).cloned().ok_or_else(|| {
            let ids = table.into_iter().flat_map(Table::keys).map(String::as_str);
            format!("there is no {} called `{id}`{}", T::NAME.to_lowercase(), suggestion(id, ids))
        })
    }

    fn table<T: Kind>(&self) -> Option<&Table<T>> {
        self.tables.get(&TypeId::of::<T>())?.downcast_ref()
    }
}
