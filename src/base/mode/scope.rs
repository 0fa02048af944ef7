//! Resources that go with their screen, as `DespawnOnExit` makes entities do.

use std::any::TypeId;

use bevy::{prelude::*, state::state::StateTransitionSystems};

/// A resource may be inserted before its screen is entered. It goes once the screen has been left,
/// after the `OnExit` and `OnEnter` systems, and stays when a state is merely entered again.
pub trait Scoped {
    /// Inserts a resource that goes when `state` is left.
    fn insert_during<S: States>(&mut self, state: S, resource: impl Resource);

    /// Inserts a resource that goes when `state` is next entered from another, such as `Closed`.
    fn insert_until<S: States>(&mut self, state: S, resource: impl Resource);
}

impl Scoped for World {
    fn insert_during<S: States>(&mut self, state: S, resource: impl Resource) {
        insert(self, resource, move |now: &S| *now == state);
    }

    fn insert_until<S: States>(&mut self, state: S, resource: impl Resource) {
        insert(self, resource, move |now: &S| *now != state);
    }
}

impl Scoped for Commands<'_, '_> {
    fn insert_during<S: States>(&mut self, state: S, resource: impl Resource) {
        self.queue(|world: &mut World| world.insert_during(state, resource));
    }

    fn insert_until<S: States>(&mut self, state: S, resource: impl Resource) {
        self.queue(|world: &mut World| world.insert_until(state, resource));
    }
}

pub trait InitScoped {
    /// Makes [`Scoped`] work. Add it once, after Bevy's `StatesPlugin`.
    fn init_scopes(&mut self) -> &mut Self;

    /// Adds a resource that is always there, and is its default again whenever `state` is entered.
    fn init_until<R: Resource + Default>(&mut self, state: impl States) -> &mut Self;
}

impl InitScoped for App {
    fn init_scopes(&mut self) -> &mut Self {
        self.init_resource::<Scopes>()
            .add_systems(StateTransition, sweep.after(StateTransitionSystems::EnterSchedules))
    }

    fn init_until<R: Resource + Default>(&mut self, state: impl States) -> &mut Self {
        let reset = |mut commands: Commands| commands.insert_resource(R::default());
        self.init_resource::<R>().add_systems(OnEnter(state), reset)
    }
}

#[derive(Resource, Default)]
struct Scopes(Vec<Scope>);

struct Scope {
    resource: TypeId,
    is_open: Box<dyn Fn(&World) -> bool + Send + Sync>,
    has_opened: bool,
    remove: fn(&mut World),
}

fn insert<R: Resource, S: States>(
    world: &mut World,
    resource: R,
    lasts: impl Fn(&S) -> bool + Send + Sync + 'static,
) {
    let is_open =
        move |world: &World| world.get_resource::<State<S>>().is_some_and(|now| lasts(now));
    let scope = Scope {
        resource: TypeId::of::<R>(),
        has_opened: is_open(world),
        is_open: Box::new(is_open),
        remove: |world| _ = world.remove_resource::<R>(),
    };
    let scopes = &mut world.resource_mut::<Scopes>().0;
    scopes.retain(|earlier| earlier.resource != scope.resource);
    scopes.push(scope);
    world.insert_resource(resource);
}

fn sweep(world: &mut World) {
    let mut scopes = std::mem::take(&mut world.resource_mut::<Scopes>().0);
    scopes.retain_mut(|scope| {
        let is_open = (scope.is_open)(world);
        scope.has_opened |= is_open;
        let is_over = scope.has_opened && !is_open;
        if is_over {
            (scope.remove)(world);
        }
        !is_over
    });
    world.resource_mut::<Scopes>().0.append(&mut scopes);
}

#[cfg(test)]
mod tests {
    use bevy::state::app::StatesPlugin;

    use super::*;

    #[derive(States, Default, Clone, Debug, PartialEq, Eq, Hash)]
    enum Screen {
        #[default]
        Closed,
        Play,
        Result,
    }

    #[derive(Resource)]
    struct Round;

    #[derive(Resource)]
    struct Visit;

    #[derive(Resource, Default)]
    struct Score(u32);

    #[test]
    fn a_resource_waits_for_its_screen_and_goes_with_it() {
        let mut app = App::new();
        app.add_plugins(StatesPlugin).init_scopes().init_state::<Screen>();
        app.init_until::<Score>(Screen::Closed).update();
        app.world_mut().insert_during(Screen::Play, Round);
        app.world_mut().insert_until(Screen::Closed, Visit);
        app.insert_resource(Score(7)).update();
        let mut after = |screen| {
            app.world_mut().resource_mut::<NextState<Screen>>().set(screen);
            app.update();
            let world = app.world();
            let score = world.resource::<Score>().0;
            (world.contains_resource::<Round>(), world.contains_resource::<Visit>(), score)
        };
        assert_eq!(after(Screen::Play), (true, true, 7));
        assert_eq!(after(Screen::Play), (true, true, 7));
        assert_eq!(after(Screen::Result), (false, true, 7));
        assert_eq!(after(Screen::Closed), (false, false, 0));
    }
}
