use bevy::audio::Decodable;

use super::{score::Score, *};
use crate::sound::synth::SAMPLES_A_SECOND;

const SECOND: usize = 2 * SAMPLES_A_SECOND as usize;

fn peak(samples: impl Iterator<Item = f32>) -> f32 {
    samples.map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn every_piece_lasts_a_minute_and_is_in_tune_with_the_sound_effects() {
    for tune in Tune::ALL {
        let score = Score::read(tune.text()).unwrap();
        assert!(score.length as f32 / SAMPLES_A_SECOND >= 60.0, "{tune:?}");
        // D, E, G, A and B.
        for class in [2, 4, 7, 9, 11] {
            assert!(score.notes.iter().any(|note| note.pitch % 12 == class), "{tune:?}");
        }
    }
}

#[test]
fn each_piece_is_audible_and_quiet_and_comes_in_without_a_click() {
    let jukebox = Jukebox::new().unwrap();
    let mut stream = jukebox.decoder();
    assert_eq!(peak(stream.by_ref().take(SECOND)), 0.0);
    for tune in Tune::ALL {
        jukebox.play(tune, 1.0);
        let left: Vec<_> = stream.by_ref().take(3 * SECOND).step_by(2).collect();
        let loudest = peak(left[SECOND..].iter().copied());
        assert!((0.04..0.8).contains(&loudest), "{tune:?} peaks at {loudest}");
        let jump = peak(left.windows(2).map(|pair| pair[1] - pair[0]));
        assert!(jump < 0.12, "{tune:?} jumps by {jump}");
    }
    jukebox.play(Tune::Title, 0.0);
    assert_eq!(peak(stream.skip(SECOND).take(SECOND)), 0.0);
}

#[test]
fn the_newest_request_wins_and_hands_back() {
    #[derive(Resource)]
    struct Open(&'static [Tune]);

    let mut app = App::new();
    for tune in [Tune::Duel, Tune::Crawl] {
        app.add_music(tune, move |open: Res<Open>| open.0.contains(&tune));
    }
    let mut heard = |open| {
        app.insert_resource(Open(open)).update();
        app.world().resource::<Asked>().0.last().copied()
    };
    assert_eq!(heard(&[Tune::Crawl]), Some(Tune::Crawl));
    assert_eq!(heard(&[Tune::Crawl, Tune::Duel]), Some(Tune::Duel));
    assert_eq!(heard(&[Tune::Crawl]), Some(Tune::Crawl));
    assert_eq!(heard(&[]), None);
}
