//! Checking a parsed file, with each fault tied to the value that caused it.

use std::{cell::RefCell, fmt::Display, ops::RangeInclusive, sync::Arc};

use super::{Content, Kind, Mod, Picture, Problem, Text, source::File, suggestion};

/// Finding a fault's line costs a pass over the file, and nobody reads further than this.
const MAX_FAULTS: usize = 20;

#[derive(Clone, PartialEq)]
pub(super) enum Step {
    Field(String),
    Item(usize),
    /// A line and column inside a string, from 0.
    Spot(usize, usize),
}

/// The check of one file.
pub(super) struct Check<'a> {
    content: &'a Content,
    home: &'a Mod,
    file: &'a File,
    faults: RefCell<Vec<(Vec<Step>, String)>>,
}

impl<'a> Check<'a> {
    pub fn new(content: &'a Content, home: &'a Mod, file: &'a File) -> Self {
        Self { content, home, file, faults: RefCell::default() }
    }

    pub fn place(&self) -> Place<'_> {
        Place { check: self, path: Vec::new() }
    }

    pub fn finish<T>(&self, text: &Text, value: Option<T>) -> Result<T, Vec<Problem>> {
        let faults = self.faults.take();
        debug_assert!(value.is_some() || !faults.is_empty(), "a refusal needs a reason");
        value.filter(|_| faults.is_empty()).ok_or_else(|| {
            faults.into_iter().map(|(path, message)| text.problem_along(&path, message)).collect()
        })
    }
}

/// A value in the file that is being checked.
pub struct Place<'a> {
    check: &'a Check<'a>,
    path: Vec<Step>,
}

impl Place<'_> {
    /// The id of the file.
    pub fn id(&self) -> String {
        self.check.file.id().into()
    }

    /// The kinds that were loaded before this one.
    pub fn content(&self) -> &Content {
        self.check.content
    }

    /// A field of this struct, or a key of this map.
    pub fn field(&self, name: &str) -> Self {
        self.then(Step::Field(name.into()))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(Step::Item(index))
    }

    /// A character of this string, by its line and column from 0.
    pub fn spot(&self, line: usize, column: usize) -> Self {
        self.then(Step::Spot(line, column))
    }

    /// Checks every item of this list, even after one has failed.
    pub fn each<T, U>(
        &self,
        items: Vec<T>,
        count: RangeInclusive<usize>,
        mut check: impl FnMut(T, &Self) -> Option<U>,
    ) -> Option<Vec<U>> {
        if !count.contains(&items.len()) {
            let (name, least, most) = (self.name(), count.start(), count.end());
            self.fault(format!("`{name}` must list {least} to {most} things, not {}", items.len()));
            return None;
        }
        let items = items.into_iter().enumerate();
        let checked: Vec<_> = items.map(|(index, item)| check(item, &self.item(index))).collect();
        checked.into_iter().collect()
    }

    pub fn fault(&self, message: impl Display) {
        let mut faults = self.check.faults.borrow_mut();
        if faults.len() < MAX_FAULTS {
            faults.push((self.path.clone(), message.to_string()));
        }
    }

    /// Whether the file has had no fault so far.
    pub fn is_sound(&self) -> bool {
        self.check.faults.borrow().is_empty()
    }

    /// Reports an error as a fault here.
    pub fn accept<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.fault(error)).ok()
    }

    pub fn within<T: PartialOrd + Display>(&self, value: T, range: RangeInclusive<T>) -> T {
        if !range.contains(&value) {
            let (name, least, most) = (self.name(), range.start(), range.end());
            self.fault(format!("`{name}` must be from {least} to {most}, not {value}"));
        }
        value
    }

    /// Text that is not blank and will fit where it is shown. Line breaks become spaces.
    pub fn text(&self, text: &str, most: usize) -> String {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let length = text.chars().count();
        if !(1..=most).contains(&length) {
            self.fault(format!("`{}` must have 1 to {most} characters, not {length}", self.name()));
        }
        text
    }

    /// Like [`Self::text`], for a field that may be left out.
    pub fn optional_text(&self, text: &str, most: usize) -> String {
        if text.is_empty() { String::new() } else { self.text(text, most) }
    }

    pub fn reference<T: Kind>(&self, id: &str) -> Option<Arc<T>> {
        self.accept(self.content().find(id))
    }

    /// A picture from the file's own mod, or else a built-in one.
    pub fn picture(&self, path: &str) -> Option<Picture> {
        let Check { home, file, .. } = self.check;
        self.accept(match home.picture(file, path) {
            Some(bytes) => Picture::checked(bytes.clone())
                .map_err(|error| format!("`{path}` cannot be shown: {error}")),
            None => Picture::find(path).ok_or_else(|| {
                let known = home.picture_paths().chain(Picture::built_in_paths().map(|p| p as _));
                let hint = suggestion(path, known);
                format!("there is no picture `{path}` in this mod's folder or in the game{hint}")
            }),
        })
    }

    fn then(&self, step: Step) -> Self {
        Self { check: self.check, path: [&self.path[..], &[step]].concat() }
    }

    fn name(&self) -> &str {
        let mut fields = self.path.iter().filter_map(|step| match step {
            Step::Field(name) => Some(name.as_str()),
            Step::Item(_) | Step::Spot(..) => None,
        });
        fields.next_back().unwrap_or("this")
    }
}
