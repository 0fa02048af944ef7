//! Reading a RON struct a field at a time, and keeping the fields that are not read.

use content::{Text, members};
use serde::de::DeserializeOwned;

/// The fields of a struct that have not been taken yet, each as it is written.
#[derive(Clone, Default, PartialEq)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn of(ron: &str) -> Self {
        Self(members(ron).into_iter().map(|(name, value)| (name, value.into())).collect())
    }

    /// A field that does not read as a `T` stays.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let place = self.0.iter().position(|(known, _)| known == name)?;
        let value = Text::value::<Option<T>>(&self.0[place].1)?;
        self.0.remove(place);
        value
    }

    /// Takes a text, as one line.
    pub fn text(&mut self, name: &str) -> String {
        one_line(&self.take::<String>(name).unwrap_or_default())
    }

    /// Takes a struct, map or list.
    pub(super) fn inner(&mut self, name: &str) -> Self {
        let place = self.0.iter().position(|(known, _)| known == name);
        place.map_or_else(Self::default, |place| Self::of(&self.0.remove(place).1))
    }

    pub(super) fn each<T>(&mut self, name: &str, read: fn(Self) -> T) -> Vec<(String, T)> {
        self.inner(name).0.into_iter().map(|(key, ron)| (key, read(Self::of(&ron)))).collect()
    }

    pub(super) fn list<T>(&mut self, name: &str, read: fn(Self) -> T) -> Vec<T> {
        self.each(name, read).into_iter().map(|(_, item)| item).collect()
    }

    /// Each name, and its value as it is written.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
