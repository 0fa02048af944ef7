//! The parts of the dojo's screen that practice is built from.

pub use super::{
    card::{PAGE, Reading, ShowCard, card_button, today},
    hud::{name_card, speech},
    keypad::{Draft, Key, Keypad, Listening},
    layout::{Layout, beside_portrait},
    portrait::{Portrait, chime},
    results::headline,
    slate::Slate,
};
