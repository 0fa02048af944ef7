//! What a mode is: how it joins the game, how it is asked and replies, and how long the resources
//! that it inserts last. It knows no mode, and no view.

mod request;
mod scope;
mod seeds;

use content::{Kinds, Picture};

pub use request::{Ask, Request};
pub use scope::{InitScoped, Scoped};
pub use seeds::Seeds;

/// One of the games. Its view is a `kit::ModeView`.
pub trait Mode: 'static {
    /// As in `dire-dojo play NAME`.
    const NAME: &str;

    /// Adds its kinds of content, after those that they refer to.
    fn kinds(kinds: &mut Kinds);
}

/// What the hero is called and looks like.
#[derive(Clone)]
pub struct Likeness {
    pub name: String,
    pub picture: Picture,
}

/// One step of a tutorial. Each mode lists the moments that one can wait for.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// `{Move}` and the like stand for the controls of the device in use.
    pub say: String,
    /// The moment at which it interrupts the others. Without one, it takes its turn.
    pub when: Option<String>,
    /// The moment that ends it. It shows only on the screen to which that belongs.
    pub until: String,
}
