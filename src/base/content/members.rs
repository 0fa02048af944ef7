//! The members of a RON value, left as they are written.

use std::{collections::BTreeMap, fmt};

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{place::Step, text::options};

/// The member of a struct, map or list that `step` leads to.
pub(crate) fn child<'a>(ron: &'a str, step: &Step) -> Option<&'a RawValue> {
    if let Ok(Children(children)) = options().from_str(ron) {
        return children.into_iter().find(|(key, _)| key == step).map(|(_, child)| child);
    }
    // The keys of this map are not strings.
    let entries: BTreeMap<&RawValue, &RawValue> = options().from_str(ron).ok()?;
    let is_wanted = |key: &RawValue| *step == Step::Field(key.trim().get_ron().into());
    entries.into_iter().find(|(key, _)| is_wanted(key)).map(|(_, child)| child)
}

/// The members of a struct, map or list as they are written, each with its name if it has one.
pub fn members(ron: &str) -> Vec<(String, &str)> {
    let children = options().from_str(ron).map_or_else(|_| Vec::new(), |Children(all)| all);
    let name = |step| if let Step::Field(name) = step { name } else { String::new() };
    children.into_iter().map(|(step, value)| (name(step), value.trim().get_ron())).collect()
}

/// The unparsed members of a struct, map or list.
struct Children<'a>(Vec<(Step, &'a RawValue)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Children(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct, map or list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element()? {
            self.0.push((Step::Item(self.0.len()), value));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push((Step::Field(key), value));
        }
        Ok(self)
    }
}
