//! `dire-dojo play`

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use crate::registry::{Entry, MODES};

#[derive(Args)]
pub struct Play {
    #[arg(ignore_case = true, value_parser = mode())]
    pub mode: &'static Entry,
    /// An arena, ladder, opponent, monster, map, battle or journey, by its id or its file; or an arena replay
    #[arg(value_name = "ID or FILE")]
    pub what: Option<String>,
}

fn mode() -> impl TypedValueParser<Value = &'static Entry> {
    PossibleValuesParser::new(MODES.iter().map(|mode| mode.name)).try_map(|name| {
        MODES.iter().find(|mode| mode.name.eq_ignore_ascii_case(&name)).ok_or("no such mode")
    })
}
