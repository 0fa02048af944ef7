//! A RON map that keeps its order, and in which a repeated key is a fault.

use std::{collections::BTreeSet, fmt};

use content::{Place, fold};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

pub const MAX_ENTRIES: usize = 32;

#[derive(Default)]
pub struct Entries<V>(pub Vec<(String, V)>);

impl<V> Entries<V> {
    /// Checks every entry, even after one has failed.
    pub fn check<T>(
        self,
        at: &Place,
        mut check: impl FnMut(&str, V, &Place) -> Option<T>,
    ) -> Option<Vec<T>> {
        if self.0.len() > MAX_ENTRIES {
            at.fault(format!("this may list {MAX_ENTRIES} things at most, not {}", self.0.len()));
            return None;
        }
        let mut seen = BTreeSet::new();
        let checked = self.0.into_iter().map(|(key, value)| {
            let at = at.field(&key);
            if !seen.insert(fold(&key)) {
                at.fault(format!("`{key}` is listed twice"));
            }
            check(&key, value, &at)
        });
        checked.collect::<Vec<_>>().into_iter().collect()
    }
}

impl<V: Serialize> Serialize for Entries<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names and numbers in curly brackets")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
