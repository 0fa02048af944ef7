//! Starting a mode, and hearing how it went.

use std::sync::Arc;

use bevy::prelude::*;

/// An event that starts something. Whoever observes it ends that with [`Ask::reply`].
pub trait Request: for<'a> Event<Trigger<'a>: Default> {
    /// A type that is the outcome of no other request.
    type Outcome: Send + Sync + 'static;
}

#[derive(Resource)]
struct Waiting<O: 'static>(Box<dyn FnOnce(O, &mut Commands) + Send + Sync>);

#[derive(Resource)]
struct Heeding<O: 'static>(Arc<dyn Fn(O, &mut Commands) + Send + Sync>);

/// An outcome is no event: it goes to whoever asked, once, and nobody else can listen for it.
pub trait Ask {
    /// Triggers `request`, and calls `then` with its outcome. Whoever was still waiting on an
    /// earlier request of this type is forgotten.
    fn ask<R: Request>(
        &mut self,
        request: R,
        then: impl FnOnce(R::Outcome, &mut Commands) + Send + Sync + 'static,
    );

    /// Like [`Self::ask`], and also calls `heed` with each outcome [so far](Self::so_far).
    fn ask_heeding<R: Request>(
        &mut self,
        request: R,
        heed: impl Fn(R::Outcome, &mut Commands) + Send + Sync + 'static,
        then: impl FnOnce(R::Outcome, &mut Commands) + Send + Sync + 'static,
    );

    /// Tells whoever asked what the outcome would be if the game were closed now, for them to save.
    fn so_far<O: Send + Sync + 'static>(&mut self, outcome: O);

    fn reply<O: Send + Sync + 'static>(&mut self, outcome: O);
}

impl Ask for Commands<'_, '_> {
    fn ask<R: Request>(
        &mut self,
        request: R,
        then: impl FnOnce(R::Outcome, &mut Commands) + Send + Sync + 'static,
    ) {
        self.ask_heeding(request, |_, _| {}, then);
    }

    fn ask_heeding<R: Request>(
        &mut self,
        request: R,
        heed: impl Fn(R::Outcome, &mut Commands) + Send + Sync + 'static,
        then: impl FnOnce(R::Outcome, &mut Commands) + Send + Sync + 'static,
    ) {
        self.insert_resource(Heeding(Arc::new(heed)));
        self.insert_resource(Waiting(Box::new(then)));
        self.trigger(request);
    }

    fn so_far<O: Send + Sync + 'static>(&mut self, outcome: O) {
        self.queue(|world: &mut World| {
            if let Some(heed) = world.get_resource::<Heeding<O>>().map(|heed| heed.0.clone()) {
                heed(outcome, &mut world.commands());
                world.flush();
            }
        });
    }

    fn reply<O: Send + Sync + 'static>(&mut self, outcome: O) {
        self.queue(|world: &mut World| {
            world.remove_resource::<Heeding<O>>();
            if let Some(Waiting(then)) = world.remove_resource::<Waiting<O>>() {
                then(outcome, &mut world.commands());
                world.flush();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Event)]
    struct Double(u32);

    impl Request for Double {
        type Outcome = u32;
    }

    #[derive(Resource, Default)]
    struct Heard(Vec<(&'static str, u32)>);

    #[test]
    fn an_outcome_goes_once_to_whoever_asked() {
        let mut world = World::new();
        world.init_resource::<Heard>();
        world.add_observer(|asked: On<Double>, mut commands: Commands| {
            commands.reply(2 * asked.0);
            commands.reply(0_u32);
        });
        for (asker, number) in [("journey", 1), ("workshop", 2)] {
            world.commands().ask(Double(number), move |outcome, commands| {
                commands.queue(move |world: &mut World| {
                    world.resource_mut::<Heard>().0.push((asker, outcome));
                });
            });
            world.flush();
        }
        assert_eq!(world.resource::<Heard>().0, [("journey", 2), ("workshop", 4)]);
    }

    #[test]
    fn an_outcome_so_far_is_heard_only_until_the_reply() {
        let mut world = World::new();
        world.init_resource::<Heard>();
        let hear = |how| {
            move |outcome, commands: &mut Commands| {
                commands.queue(move |world: &mut World| {
                    world.resource_mut::<Heard>().0.push((how, outcome));
                });
            }
        };
        let mut commands = world.commands();
        commands.ask_heeding(Double(0), hear("so far"), hear("at last"));
        commands.so_far(1_u32);
        commands.reply(2_u32);
        commands.so_far(3_u32);
        world.flush();
        assert_eq!(world.resource::<Heard>().0, [("so far", 1), ("at last", 2)]);
    }
}
